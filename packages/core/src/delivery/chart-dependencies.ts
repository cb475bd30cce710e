// The charts that a chart depends on, and does not hold.
import { isObject, type Json, listAt, stringAt, valueAt } from '../object/json.js';
import { isUrl } from './addresses.js';
import type { RemoteChart } from './remote.js';
import { newestOf } from './versions.js';

export const LOCK_FILES = ['Chart.lock', 'requirements.lock'];

/**
 * Undefined if its repository is no server. Its `url` is a repository's name if neither it nor the lock tells more.
 * @param lock its version counts if it still fits the dependency, and for Flux even if not
 */
export function remoteOfDependency(
  dependencies: readonly Json[],
  index: number,
  lock: Json,
  { isForFlux = false } = {},
): RemoteChart | undefined {
  const dependency = dependencies[index];
  if (!isFetched(dependency)) return undefined;
  const { fitting, first } = lockedFor(dependencies, index, lock);
  const url = repositoryOf(fitting ?? first ?? dependency);
  const version = versionOf(fitting ?? (isForFlux ? first : undefined) ?? dependency);
  return { kind: 'chart', url, name: stringAt(dependency, 'name'), version };
}

/** The index of a dependency that has changed since the lock was written, or -1. */
export function outOfStepWith(lock: Json, dependencies: readonly Json[]): number {
  if (listAt(lock, 'dependencies').length === 0) return -1;
  return dependencies.findIndex((one, index) => isFetched(one) && !lockedFor(dependencies, index, lock).fitting);
}

/** The lock's entries for the chart of a dependency. It has no aliases, so only their order tells two of them apart. */
function lockedFor(dependencies: readonly Json[], index: number, lock: Json): { first?: Json; fitting?: Json } {
  const dependency = dependencies[index];
  const [name, written, range] = [stringAt(dependency, 'name'), repositoryOf(dependency), versionOf(dependency)];
  const isSameRepository = (url: string): boolean => (repositoryNameIn(written) ? isServer(url) : url === written);
  const entries = listAt(lock, 'dependencies');
  const alike = [entries[index], ...entries].filter(
    (one) => stringAt(one, 'name') === name && isSameRepository(repositoryOf(one)),
  );
  return {
    first: alike[0],
    fitting: alike.find((one) => versionOf(one) === range || newestOf([versionOf(one)], range)),
  };
}

function isFetched(dependency: Json | undefined): boolean {
  const repository = repositoryOf(dependency);
  return isServer(repository) || repositoryNameIn(repository) !== undefined;
}

/** Of `@name` or `alias:name`. */
export function repositoryNameIn(repository: string): string | undefined {
  return /^(?:@|alias:)(.+)/.exec(repository)?.[1];
}

/** The chart that was found for a dependency. */
export interface Fit {
  name: string;
  version: string;
  /** It need not be in the range, as a stub or a mirror's folder. */
  standsForAny: boolean;
}

/** Each entry gets the version of its own chart if Helm might take another. Of several that fit, Helm takes any. */
export function fittedTo(fits: readonly (Fit | undefined)[], dependencies: readonly Json[]): Json[] {
  return dependencies.map((dependency, index) => {
    const own = fits[index];
    if (!own?.version || !isObject(dependency)) return dependency;
    const rivals = fits.flatMap((one) => (one?.name === own.name && one.version !== own.version ? one.version : []));
    const isAtRisk = own.standsForAny || newestOf(rivals, versionOf(dependency)) !== undefined;
    return isAtRisk ? { ...dependency, version: own.version } : dependency;
  });
}

/** Whether no default of the dependency's own could turn it on. */
export function isTurnedOff(dependency: Json, values: Json): boolean {
  const [condition] = stringAt(dependency, 'condition').trim().split(',');
  if (condition) return valueAt(values, ...condition.split('.')) === false;
  const tags = listAt(dependency, 'tags').map((tag) => valueAt(values, 'tags', String(tag)));
  return tags.includes(false) && !tags.includes(true);
}

function isServer(repository: string): boolean {
  return isUrl(repository) && !/^file:/i.test(repository);
}

function repositoryOf(dependency: Json | undefined): string {
  return stringAt(dependency, 'repository').replace(/\/+$/, '');
}

/** Helm takes a number, such as 2, for its text. */
function versionOf(dependency: Json | undefined): string {
  return String(valueAt(dependency, 'version') ?? '');
}
