// What controllers make from a manifest.
import type { Identity, KubeObject } from '../../../object/identity.js';
import { objectAt, valueAt } from '../../../object/json.js';
import type { Relay } from '../../../object/relay.js';
import { type Context, matchesKind } from '../../../object/rule.js';
import { fillRequests } from '../../../schema/built-in/defaults/pod-resources.js';
import { WORKLOADS } from '../../references/kinds.js';
import { podTemplateOf } from '../../references/pod-spec.js';

export interface Made {
  id: Identity;
  /** As the server decodes it. It may share parts with the manifest. */
  object: KubeObject;
  relay: Relay;
  /** How many of it are sure to be wanted at one time. */
  count: number;
}

export function madeFrom(workload: KubeObject, { id, builtIn }: Context<KubeObject>): Made[] {
  if (!builtIn || id.kind === 'Pod' || !matchesKind(WORKLOADS, id)) return [];
  const template = podTemplateOf(workload);
  const spec = structuredClone(objectAt(template.value, 'spec'));
  fillRequests(spec as never);
  const name = `${id.name}-xxxxx`;
  const metadata = { ...objectAt(template.value, 'metadata'), name, namespace: id.namespace };
  return [
    {
      id: { group: '', kind: 'Pod', namespace: id.namespace, name },
      object: { apiVersion: 'v1', kind: 'Pod', metadata, spec },
      relay: { places: [[[], template.path]], consequence: `the ${id.kind} would be stored, but would get no pods` },
      count: Number(valueAt(workload, 'spec', 'replicas') ?? 1),
    },
  ];
}
