// The CEL expressions of webhooks and policies.
import type { admissionregistration } from '../../../schema/built-in/types.js';
import { show } from '../../../wording/show.js';
import { all, type Check, each, maxItems, qualifiedName, required, shape, uniqueBy } from '../checks/index.js';

/** Go's idea of white space is not quite that of `String.trim`. */
export function trimSpace(text: string): string {
  return /\P{White_Space}(?:.*\P{White_Space})?/su.exec(text)?.[0] ?? '';
}

export const notBlank: Check<string> = (text, site) => {
  if (trimSpace(text) === '') site.invalid(`${show(site.name)} has nothing but white space; fill it in`);
};

export const matchConditions: Check<admissionregistration.MatchCondition[]> = all(
  maxItems(64),
  uniqueBy('name'),
  each(shape({ name: required(qualifiedName), expression: required(notBlank) })),
);
