// Strings.

import { keyProblem } from '../../../object/label-syntax.js';
import {
  dnsLabelProblem,
  dnsSubdomainProblem,
  letterLabelProblem,
  type NameCheck,
  pathSegmentProblem,
} from '../../../object/names.js';
import { listed, show } from '../../../object/show.js';
import { didYouMean } from '../../../object/suggest.js';
import type { Check } from './site.js';
import { when } from './structure.js';

export function oneOf(...choices: string[]): Check<string> {
  return (value, site) => {
    if (choices.includes(value)) return;
    const slip = choices.length > 2 ? didYouMean(value, choices) : '';
    site.notSupported(`the value is ${show(value)}, but must be ${listed(choices.map(show), 'or')}${slip}`);
  };
}

/** `problemOf` says what is wrong, to follow the value in a sentence. */
export function syntax(problemOf: NameCheck): Check<string> {
  return (value, site) => {
    const problem = problemOf(value);
    if (problem) site.invalid(`${show(value)} ${problem}`);
  };
}

/** `form` follows "is not", as in `a version such as v1beta1`. */
export function matching(pattern: RegExp, form: string): Check<string> {
  return syntax((value) => (pattern.test(value) ? undefined : `is not ${form}`));
}

/** In bytes, as Go counts. The value is not shown. */
export function maxLength(limit: number): Check<string> {
  return (value, site) => {
    const length = Buffer.byteLength(value);
    if (length > limit) site.tooLong(`the value has ${length} bytes, but at most ${limit} are allowed`);
  };
}

export const dnsLabel: Check<string> = syntax(dnsLabelProblem);
export const letterLabel: Check<string> = syntax(letterLabelProblem);
export const dnsSubdomain: Check<string> = syntax(dnsSubdomainProblem);
export const pathSegment: Check<string> = syntax(pathSegmentProblem);
/** The syntax of a label's key. */
export const qualifiedName: Check<string> = syntax(keyProblem);

/** Such as a key of a ConfigMap, which becomes the name of a file. */
export const dataKey: Check<string> = syntax((key) => {
  if (key === '') return 'is empty';
  const stray = /[^\w.-]/u.exec(key)?.[0];
  if (stray) return `holds ${show(stray)}, but only letters, digits, "-", "_" and "." are allowed`;
  if (key.length > 253) return `has ${key.length} characters, but at most 253 are allowed`;
  return key === '.' || key.startsWith('..') ? 'must not be "." or start with ".."' : undefined;
});

export const absolutePath: Check<string> = syntax((path) => (path.startsWith('/') ? undefined : 'must start with "/"'));

export const unpadded: Check<string> = syntax((text) =>
  /^\p{White_Space}|\p{White_Space}$/u.test(text) ? 'starts or ends with white space; remove it' : undefined,
);

/** For a field in which an empty text is a value, and asks for nothing. */
export function unlessEmpty(check: Check<string>): Check<string> {
  return when((text) => text !== '', check);
}
