import type { KindMatch } from '../../../../object/rule.js';

export const KYVERNO = 'kyverno.io';
export const KYVERNO_CEL = 'policies.kyverno.io';
export const GATEKEEPER = 'mutations.gatekeeper.sh';

/** The policies of engines that register their webhooks as they run, so that no repository has those. */
export const ENGINE_KINDS: readonly KindMatch[] = [
  ...['ClusterPolicy', 'Policy'].map((kind) => ({ group: KYVERNO, kind })),
  { group: KYVERNO_CEL, kind: 'MutatingPolicy' },
  ...['Assign', 'AssignImage', 'AssignMetadata', 'ModifySet'].map((kind) => ({ group: GATEKEEPER, kind })),
];
