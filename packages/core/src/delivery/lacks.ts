// What to report of a source that is not at hand.
import type { Written } from '../manifest/written.js';
import type { RuleInfo } from '../object/rule.js';
import { show } from '../object/show.js';
import { missingSource } from '../rules/gitops.js';
import { downloadFailed, notRendered } from '../rules/rendering.js';
import { failureOfLack, ruleOf } from './outcomes.js';
import type { Lack } from './remote.js';

export function ruleOfLack(lack: Lack): RuleInfo {
  return ruleOf(failureOfLack(lack), missingSource);
}

/** The rule tells of what could not be followed, and of no fault. */
export function isOfUnknown(rule: string | undefined): boolean {
  return rule === notRendered.id || rule === downloadFailed.id;
}

/**
 * The part of an address that the reason quotes, or else the URL.
 * @param parts are its version and its name, the likeliest cause first
 */
export function causeOf<Part extends Pick<Written, 'value'>>(
  { reason }: Lack,
  url: Part,
  parts: readonly Part[],
): Part {
  return parts.find(({ value }) => value && reason.includes(show(`${value}`))) ?? url;
}
