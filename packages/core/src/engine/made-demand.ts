// Whether anything could come of judging what controllers make from a manifest.
import type { Identity, KubeObject } from '../object/identity.js';
import { getOrCreate } from '../object/maps.js';
import { type Context, matchesKind } from '../object/rule.js';
import { pluralOf } from '../release/plural.js';
import { isBuiltInAdmission } from '../rules/admission/ids.js';
import { kindsMadeFrom } from '../rules/admission/kinds.js';
import { isPlain, isWatched } from '../rules/admission/made/plain.js';
import type { Ruleset } from './ruleset.js';

/** `always` if a policy asks for such objects. */
type Demand = 'never' | 'sometimes' | 'always';

const demands = new WeakMap<object, Demand>();

function demandFor(rules: Ruleset, id: Identity): Demand {
  return getOrCreate(demands, rules.forKind(id), () => {
    const kinds = kindsMadeFrom(id);
    if (kinds.length === 0) return 'never';
    const isAskedFor = kinds.some((type) => {
      const { rules: all, mutators } = rules.forKind(type);
      return [...all.filter(({ judgesMade }) => judgesMade), ...mutators].some(
        (one) => !isBuiltInAdmission(one.id) && matchesKind(one.checks, { ...type, plural: pluralOf(type) }),
      );
    });
    return isAskedFor ? 'always' : 'sometimes';
  });
}

export function isWorkload(rules: Ruleset, id: Identity): boolean {
  return demandFor(rules, id) !== 'never';
}

export function isWorthMaking(rules: Ruleset, object: KubeObject, context: Context<KubeObject>): boolean {
  const demand = demandFor(rules, context.id);
  if (demand !== 'sometimes') return demand === 'always';
  return !context.builtIn || !!context.old || !isPlain(object, rules.schemas.release) || isWatched(context);
}
