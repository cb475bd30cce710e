import { type Check, firstOf, matching, qualifiedName } from '../checks/index.js';

/** The syntax of a label's key, where the domain cannot be left out. */
export const prefixedKey: Check<string> = firstOf(
  qualifiedName,
  matching(/\//, 'a key with a domain, such as example.com/key'),
);
