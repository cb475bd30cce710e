import { type KindMatch, matchesKind } from '../../object/rule.js';
import {
  INGRESS_CLASS,
  NAMESPACE,
  POD,
  PRIORITY_CLASS,
  RUNTIME_CLASS,
  STORAGE_CLASS,
  VOLUME_CLAIM,
  WORKLOADS,
} from '../references/kinds.js';

const core = (kind: string): KindMatch => ({ group: '', kind });
const registration = (kind: string): KindMatch => ({ group: 'admissionregistration.k8s.io', kind });

export { INGRESS_CLASS, NAMESPACE, PRIORITY_CLASS, RUNTIME_CLASS, STORAGE_CLASS };
export const LIMIT_RANGE = core('LimitRange');
export const RESOURCE_QUOTA = core('ResourceQuota');
export const MUTATING_WEBHOOKS = registration('MutatingWebhookConfiguration');

/** The kinds that admission consults. Their objects are read before any other is judged. */
export const SURROUNDING_KINDS: readonly KindMatch[] = [
  NAMESPACE,
  LIMIT_RANGE,
  RESOURCE_QUOTA,
  PRIORITY_CLASS,
  RUNTIME_CLASS,
  STORAGE_CLASS,
  INGRESS_CLASS,
  MUTATING_WEBHOOKS,
];

const REPLICA_SET: KindMatch = { group: 'apps', kind: 'ReplicaSet' };

/** What stands between a workload and its pods. */
const BETWEEN = new Map<string, KindMatch>([
  ['Deployment', REPLICA_SET],
  ['Rollout', REPLICA_SET],
  ['DeploymentConfig', core('ReplicationController')],
  ['CronJob', { group: 'batch', kind: 'Job' }],
]);

/** Other engines' rules for their mutating webhooks. In a live cluster, the webhooks themselves tell as much. */
export const WEBHOOK_RULE_KINDS: readonly KindMatch[] = [
  ...['ClusterPolicy', 'Policy'].map((kind) => ({ group: 'kyverno.io', kind })),
  { group: 'policies.kyverno.io', kind: 'MutatingPolicy' },
  ...['Assign', 'AssignImage', 'AssignMetadata', 'ModifySet'].map((kind) => ({
    group: 'mutations.gatekeeper.sh',
    kind,
  })),
];

/** The kinds that controllers may make from an object of this one. */
export function kindsMadeFrom(type: { group: string; kind: string }): KindMatch[] {
  if (!matchesKind(WORKLOADS, type)) return [];
  const maker = BETWEEN.get(type.kind);
  return [POD, VOLUME_CLAIM, ...(maker ? [maker] : [])];
}
