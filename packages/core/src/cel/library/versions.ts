// Semantic versions, 2.0.0.
import { compare } from '../runtime/compare.js';
import { CelError, type Opaque } from '../runtime/values.js';
import { comparisons, define, type Implementation, readsFirst } from './define.js';

export interface Version extends Opaque {
  readonly kind: 'kubernetes.Semver';
  /** Major, minor and patch. */
  readonly numbers: readonly bigint[];
  readonly prerelease: readonly (bigint | string)[];
}

const KIND = 'kubernetes.Semver';
const PARTS = /^((\d+\.\d+\.\d+)(?:-([\da-z.-]+))?)(?:\+([\da-z.-]+))?$/i;
const NOT_A_VERSION = new CelError('a string is not a semantic version such as 1.2.3');

const isNumber = (part: string): boolean => /^\d+$/.test(part);
const isValid = (part: string): boolean =>
  isNumber(part) ? /^(?:0|[1-9]\d{0,19})$/.test(part) && BigInt(part) < 2n ** 64n : part !== '';

function parse(text: string): Version | CelError {
  const [, identity, core = '', prerelease, build] = PARTS.exec(text) ?? [];
  const numbers = core.split('.');
  const labels = prerelease?.split('.') ?? [];
  if (!identity || ![...numbers, ...labels].every(isValid) || build?.split('.').includes('')) return NOT_A_VERSION;
  return {
    kind: KIND,
    identity,
    numbers: numbers.map(BigInt),
    prerelease: labels.map((label) => (isNumber(label) ? BigInt(label) : label)),
  };
}

/** Forgives a "v", leading zeros, and a missing minor or patch. */
function normalized(text: string): string {
  const [major = '', minor, ...rest] = text.replace(/^v/, '').split('.');
  const parts = [major, minor ?? '0', rest.length > 0 ? rest.join('.') : '0'];
  return parts.map((part) => (part.length > 1 ? part.replace(/^0*/, '').replace(/^(?!\d)/, '0') : part)).join('.');
}

function order(left: Version, right: Version): number {
  const [ours, theirs] = [left.prerelease, right.prerelease];
  // A release comes after its prereleases.
  return (
    compareParts(left.numbers, right.numbers) ||
    (ours.length > 0 && theirs.length > 0 ? compareParts(ours, theirs) : Math.sign(theirs.length - ours.length))
  );
}

/** A number comes before a word, and a list before a longer one that starts with it. */
function compareParts(left: readonly (bigint | string)[], right: readonly (bigint | string)[]): number {
  for (const [index, ours] of left.entries()) {
    const theirs = right[index];
    if (theirs === undefined) return 1;
    if (typeof ours !== typeof theirs) return typeof ours === 'bigint' ? -1 : 1;
    if (ours !== theirs) return compare(ours, theirs) as number;
  }
  return left.length < right.length ? -1 : 0;
}

export function versions(): Implementation[] {
  const read = (text: string, isLenient = false): Version | CelError => parse(isLenient ? normalized(text) : text);
  return [
    define('semver', ['string', 'bool?'], (operands) => read(...operands), readsFirst),
    define('isSemver', ['string', 'bool?'], (operands) => read(...operands) !== NOT_A_VERSION, readsFirst),
    ...['major', 'minor', 'patch'].map((name, index) =>
      define(name, [KIND], ([{ numbers }]) => BigInt.asIntN(64, numbers[index] ?? 0n)),
    ),
    ...comparisons(KIND, order),
  ];
}
