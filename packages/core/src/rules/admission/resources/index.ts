// The rules of LimitRanges and quotas. Their work is in modules that load only once such an object is at hand.
import type { KubeObject } from '../../../object/identity.js';
import { type Context, defineRule, type Mutator, type Rule } from '../../../object/rule.js';
import type { core } from '../../../release/types.js';
import { POD, VOLUME_CLAIM } from '../../references/kinds.js';
import { LIMIT_RANGE } from '../kinds.js';
import { checkBounds, setDefaults } from './limit-range/admission.js';
import type { Range } from './limit-range/defaults.js';

function rangesOf({ id, surroundings }: Context<KubeObject>): readonly Range[] {
  return surroundings?.list<core.LimitRange>(LIMIT_RANGE, id.namespace) ?? [];
}

const limitRange = defineRule({
  id: 'admission/limit-range',
  severity: 'error',
  description: "A pod or a claim is outside the bounds of its namespace's LimitRange, or conflicts with its defaults.",
  remedy: 'Set requests and limits within the bounds, or change the LimitRange.',
  checks: [POD, VOLUME_CLAIM],
  judgesMade: true,
  check(object, context) {
    const ranges = rangesOf(context);
    return ranges.length > 0 ? checkBounds(object, context, ranges) : [];
  },
});

const limitRangeDefaults: Mutator = {
  id: limitRange.id,
  checks: [POD],
  mutate(pod, context) {
    const ranges = rangesOf(context);
    if (ranges.length === 0) return undefined;
    return setDefaults(pod as core.Pod, context as Context<core.Pod>, ranges) as ReturnType<Mutator['mutate']>;
  },
};

export const LIMIT_RANGE_MUTATORS: readonly Mutator[] = [limitRangeDefaults];

export const LIMIT_RANGE_RULES: readonly Rule[] = [limitRange];

export const QUOTA_RULES: readonly Rule[] = [];
