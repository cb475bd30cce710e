// An apply configuration needs the schema of a custom kind. A server has it only if it keeps the CRD.
import { CRD_KIND, groupKind, type KubeObject } from '../../../object/identity.js';
import { objectAt } from '../../../object/json.js';
import { type Index, type KindMatch, matchesKind } from '../../../object/rule.js';
import { isReservedGroup } from '../../../release/kinds.js';
import { customKindOf } from '../../../schema/custom/custom-kind.js';

/** Undefined unless the policy names a custom group. All the CRDs of a cluster would take too much memory. */
export function definitionsFor(id: string, checks: readonly KindMatch[]): Index<KubeObject> | undefined {
  const named = checks.filter(({ group }) => group !== '*' && !isReservedGroup(group));
  if (named.length === 0) return undefined;
  return {
    id: `${id}/definitions`,
    kinds: [{ group: 'apiextensions.k8s.io', kind: CRD_KIND }],
    entries(object) {
      const custom = customKindOf(object);
      if (!custom || !matchesKind(named, { ...custom, plural: custom.resource.plural })) return [];
      return [
        [groupKind(custom), { apiVersion: object.apiVersion, kind: object.kind, spec: objectAt(object, 'spec') }],
      ];
    },
  };
}
