// The rules of LimitRanges and quotas. Their work is in modules that load only once such an object is at hand.
import type { KubeObject } from '../../../object/identity.js';
import { ANY_KIND, type Context, defineRule, type Index, type Mutator } from '../../../object/rule.js';
import type { core } from '../../../release/types.js';
import { POD, VOLUME_CLAIM } from '../../references/kinds.js';
import { LIMIT_RANGE, RESOURCE_QUOTA } from '../kinds.js';
import { checkBounds, setDefaults } from './limit-range/admission.js';
import type { Range } from './limit-range/defaults.js';
import { type Asked, answer, type Bearing, bearingOf } from './quota/admission.js';
import type { Fact } from './quota/facts.js';

function rangesOf({ id, surroundings }: Context<KubeObject>): readonly Range[] {
  return surroundings?.list<core.LimitRange>(LIMIT_RANGE, id.namespace) ?? [];
}

export const limitRange = defineRule({
  id: 'admission/limit-range',
  severity: 'error',
  description: "A pod or a claim is outside the bounds of its namespace's LimitRange, or conflicts with its defaults.",
  remedy: 'Set requests and limits within the bounds, or change the LimitRange.',
  checks: [POD, VOLUME_CLAIM],
  judgesMade: true,
  needsSurroundings: true,
  check(object, context) {
    const ranges = rangesOf(context);
    return ranges.length > 0 ? checkBounds(object, context, ranges) : [];
  },
});

export const limitRangeDefaults: Mutator = {
  id: limitRange.id,
  checks: [POD],
  mutate(pod, context) {
    const ranges = rangesOf(context);
    if (ranges.length === 0) return undefined;
    return setDefaults(pod as core.Pod, context as Context<core.Pod>, ranges) as ReturnType<Mutator['mutate']>;
  },
};

function underQuotas(object: KubeObject, context: Context<KubeObject> | undefined): Bearing | undefined {
  const quotas = context?.surroundings?.list<core.ResourceQuota>(RESOURCE_QUOTA, context.id.namespace);
  return context && quotas?.length ? bearingOf(object, context, quotas) : undefined;
}

export const QUOTA_USAGE = 'admission/quota/usage';

const usage: Index<Fact> = {
  id: QUOTA_USAGE,
  kinds: [ANY_KIND],
  countsMade: true,
  needsSurroundings: true,
  isOfOneCluster: true,
  entries: (object, _, context) => underQuotas(object, context)?.facts ?? [],
};

/** A kind that could not be read only leaves a sum lower, so the sum still counts. */
const usageAtHand: Index<Fact> = { ...usage, kinds: [] };

export const quota = defineRule<KubeObject, Asked[]>({
  id: 'admission/quota',
  severity: 'error',
  description:
    "A pod lacks a request or limit that its namespace's ResourceQuota demands, or the objects at hand need more than the quota allows. A sum that is not certain gives a warning, and so does a quota with no room for a rolling update.",
  remedy: 'Set the requests and limits, ask for less, or raise the quota.',
  checks: [ANY_KIND],
  judgesMade: true,
  needsSurroundings: true,
  check: (object, context) => underQuotas(object, context)?.findings ?? [],
  across: {
    reads: [usage],
    ask(object, context) {
      const questions = underQuotas(object, context)?.questions;
      return questions?.length ? questions.map((ask) => ask()) : undefined;
    },
    answer: (questions, inventory) => questions.flatMap((one) => answer(one, usageAtHand, inventory)),
  },
});
