// Ranges of versions, as Helm, Flux and Argo CD read them with Masterminds/semver. npm's semver orders versions alike,
// but its ranges lack some operators, and admit a prerelease only of the very version that they name.
import type SemVer from 'semver/classes/semver.js';
import parse from 'semver/functions/parse.js';

const SUFFIXES = String.raw`(-[\da-zA-Z-]+(?:\.[\da-zA-Z-]+)*)?(?:\+[\da-zA-Z-]+(?:\.[\da-zA-Z-]+)*)?`;
const VERSION = new RegExp(String.raw`^v?(\d+(?:\.\d+){0,2})${SUFFIXES}$`);
const TERM = new RegExp(String.raw`^(|=|!=|[<>]=?|=[<>]|~>?|\^)v?((?:\d+|[xX*])(?:\.(?:\d+|[xX*])){0,2})${SUFFIXES}$`);
const WHOLE = 3;

/** A version of which only the first `given` numbers were written. The others count as 0. */
interface Version {
  semver: SemVer;
  given: number;
}

interface Term extends Version {
  operator: string;
}

/**
 * The one that is spelt as the range is, or else the newest that fits. Of equals, it is the first.
 * @param range is empty for the newest that is no prerelease
 * @param isWholeOnly passes over a version such as 1.2, as Flux does
 */
export function newestOf(versions: readonly string[], range: string, { isWholeOnly = false } = {}): string | undefined {
  const known = ordered(versions).filter(({ given }) => given === WHOLE || !isWholeOnly);
  if (known.some(({ text }) => text === range)) return range;
  const alternatives = alternativesOf(range || '*');
  return known.find(({ semver }) => alternatives.some((terms) => fitsAll(semver, terms)))?.text;
}

/** Without those that are no versions. */
export function newestFirst(versions: readonly string[]): string[] {
  return ordered(versions).map(({ text }) => text);
}

/** Whether a range names one whole version. */
export function isOneVersion(range: string): boolean {
  return isBareVersion(range.replace(/^\s*=/, '').trim());
}

/** Whether it is one whole version with no operator, which Helm, Flux and Argo CD ask a registry for as a tag. */
export function isBareVersion(text: string): boolean {
  return versionOf(text)?.given === WHOLE;
}

function ordered(versions: readonly string[]): (Version & { text: string })[] {
  return versions
    .flatMap((text) => {
      const version = versionOf(text);
      return version ? [{ ...version, text }] : [];
    })
    .sort((a, b) => b.semver.compare(a.semver) || b.given - a.given);
}

function versionOf(text: string): Version | undefined {
  const [, numbers, prerelease] = VERSION.exec(text) ?? [];
  return numbers === undefined ? undefined : padded(numbers.split('.'), prerelease);
}

function padded(numbers: readonly string[], prerelease = ''): Version | undefined {
  const semver = parse([...numbers, '0', '0', '0'].slice(0, WHOLE).join('.') + prerelease, { loose: true });
  return semver ? { semver, given: numbers.length } : undefined;
}

/** Empty if any part of it is no range. */
function alternativesOf(range: string): Term[][] {
  const alternatives = range.split('||').map((alternative) =>
    alternative
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/(?<![^ ,])([^ ,]+) - /g, '>=$1 <=')
      .replace(/([=<>~^]) /g, '$1')
      .split(/ ?, ?| /)
      .map(termOf),
  );
  return alternatives.every((terms): terms is Term[] => !terms.includes(undefined)) ? alternatives : [];
}

function termOf(text: string): Term | undefined {
  const [, operator, numbers = '', prerelease] = TERM.exec(text) ?? [];
  const version = padded(numbers.replace(/[xX*].*/, '').match(/\d+/g) ?? [], prerelease);
  return operator === undefined || !version ? undefined : { ...version, operator };
}

/** One term with a prerelease opens all of them to prereleases. */
function fitsAll(version: SemVer, terms: readonly Term[]): boolean {
  const isAdmitted = version.prerelease.length === 0 || terms.some(({ semver }) => semver.prerelease.length > 0);
  return isAdmitted && terms.every((term) => fits(version, term));
}

function fits(version: SemVer, { operator, semver: bound, given }: Term): boolean {
  const order = version.compare(bound);
  const gaps = [version.major - bound.major, version.minor - bound.minor, version.patch - bound.patch];
  const orderOfFirst = (count: number): number => gaps.slice(0, count).find(Boolean) ?? 0;
  const ofSeries = orderOfFirst(given === 1 ? 1 : 2);
  const isPartial = given === 1 || given === 2;
  switch (operator) {
    case '<':
      return order < 0;
    case '>=':
    case '=>':
      return order >= 0;
    case '>':
      return (isPartial ? ofSeries : order) > 0;
    case '<=':
    case '=<':
      return (given === WHOLE ? order : ofSeries) <= 0;
    case '!=':
      return isPartial ? ofSeries !== 0 || (given === 2 && version.comparePre(bound) !== 0) : order !== 0;
    case '^':
      return order >= 0 && orderOfFirst(bound.major || given === 1 ? 1 : bound.minor || given === 2 ? 2 : WHOLE) === 0;
    default: {
      if (given === WHOLE && !operator.startsWith('~')) return order === 0;
      const isAny = !isPartial && bound.compareMain('0.0.0') === 0;
      return order >= 0 && (isAny || ofSeries === 0);
    }
  }
}
