// Fits an answer's warnings into what the API server passes on.
import { counted } from '../../object/show.js';

/**
 * The API server keeps 4,096 code points of warnings for a request, and drops later ones without a word. Those of both
 * webhooks count, and so do its own, which get the rest.
 */
const BUDGETS = { validate: 3072, mutate: 512 };
/** What the API server cuts each warning to, once they do not all fit. */
const SHORT_LENGTH = 256;

export type WebhookName = keyof typeof BUDGETS;

export interface Omission {
  /** Named in the last warning. */
  object: string;
  /** There were more findings than were given here. */
  isCapped: boolean;
}

/** Keeps the first ones, and ends with how many are left out. */
export function fitted(all: readonly string[], webhook: WebhookName, { object, isCapped }: Omission): string[] {
  // The API server passes each text on once.
  const warnings = [...new Set(all)];
  const budget = BUDGETS[webhook];
  if (countThatFit(warnings, budget) === warnings.length) return warnings;
  const short = warnings.map(shortened);
  // Two that differ only in what was cut would be taken for one.
  if (countThatFit(short, budget) === short.length && new Set(short).size === short.length) return short;

  const about = webhook === 'mutate' ? `the changes to ${object}` : object;
  const ending = (count: number): string =>
    shortened(`Keelguard left out ${isCapped ? 'over ' : ''}${counted(count, 'more warning')} about ${about}`);
  const kept = countThatFit(short, budget - lengthOf(ending(short.length)));
  const shown = new Set(short.slice(0, kept));
  return [...shown, ending(short.length - shown.size)];
}

function countThatFit(warnings: readonly string[], budget: number): number {
  let left = budget;
  const index = warnings.findIndex((warning) => {
    left -= lengthOf(warning);
    return left < 0;
  });
  return index < 0 ? warnings.length : index;
}

function shortened(warning: string): string {
  const points = [...warning];
  return points.length > SHORT_LENGTH ? `${points.slice(0, SHORT_LENGTH - '...'.length).join('')}...` : warning;
}

function lengthOf(warning: string): number {
  return [...warning].length;
}
