import { show } from '../../../object/show.js';
import type { Check } from '../checks/index.js';

/** Go's idea of white space is not quite that of `String.trim`. */
export function trimSpace(text: string): string {
  return /\P{White_Space}(?:.*\P{White_Space})?/su.exec(text)?.[0] ?? '';
}

export const notBlank: Check<string> = (text, site) => {
  if (trimSpace(text) === '') site.invalid(`${show(site.name)} has nothing but white space; fill it in`);
};
