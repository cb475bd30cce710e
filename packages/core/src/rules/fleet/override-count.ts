import { forbidden } from '../../object/finding.js';
import type { Identity, KubeObject } from '../../object/identity.js';
import { defineRule, type Index } from '../../object/rule.js';
import { MAX_OVERRIDES, OVERRIDES } from './override.js';

type Scope = Pick<Identity, 'kind' | 'namespace'>;

const scopeKey = ({ kind, namespace }: Scope): string => `${kind}/${namespace}`;

const overridesByScope: Index<null> = {
  id: 'fleet/overrides-by-scope',
  kinds: OVERRIDES,
  entries: (_, id) => [[scopeKey(id), null]],
};

export const overrideCount = defineRule<KubeObject, Scope>({
  id: 'fleet/override-count',
  severity: 'error',
  description: `A new override would pass the limit of ${MAX_OVERRIDES}: of ClusterResourceOverrides in a cluster, or of ResourceOverrides in a namespace.`,
  remedy: 'Join overrides, which take up to 20 resources each, or remove one.',
  checks: OVERRIDES,
  across: {
    reads: [overridesByScope],
    ask: (_, { id, old }) => (old ? undefined : { kind: id.kind, namespace: id.namespace }),
    answer(scope, inventory) {
      const others = inventory.count(overridesByScope, scopeKey(scope)) ?? 0;
      if (others < MAX_OVERRIDES) return [];
      const place = scope.namespace ? `namespace ${scope.namespace}` : 'the cluster';
      return [
        forbidden(
          ['metadata', 'name'],
          `${place} has ${others} other ${scope.kind}s, and Fleet allows ${MAX_OVERRIDES} in all`,
        ),
      ];
    },
  },
});
