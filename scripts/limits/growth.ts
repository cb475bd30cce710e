// Whether time and memory grow in step with the input.
import type { Usage } from './capped.js';

export const SIZE_RATIO = 4;
/** Halfway, as a factor, between linear and quadratic growth. */
export const MAX_GROWTH = 8;
/** Less than this above an idle run is mostly noise, and would make any ratio. */
const NOISE: Usage = { seconds: 0.15, megabytes: 20 };

/** How many times more the whole input takes than its quarter, over what a run with next to no input takes. */
export function growthOf(idle: Usage, quarter: Usage, whole: Usage): Usage {
  const ratio = (what: keyof Usage): number =>
    Math.max(whole[what] - idle[what], NOISE[what]) / Math.max(quarter[what] - idle[what], NOISE[what]);
  return { seconds: ratio('seconds'), megabytes: ratio('megabytes') };
}

export const isInStep = ({ seconds, megabytes }: Usage): boolean => Math.max(seconds, megabytes) <= MAX_GROWTH;
