// The definitions that an input has of one object, and those of them that may be for a file's cluster.
import { getOrCreate } from '../object/maps.js';
import type { FileLocation } from './crd-index.js';
import { type Environments, isOfKnownCluster } from './environments.js';

/** Of more definitions than this only the nearest are weighed, so that the time stays linear. */
export const MAX_WEIGHED = 32;

export interface Candidates<One> {
  /** The nearest first, and of two as near the later, which would be applied last. */
  all: One[];
  isSure: boolean;
}

export class Definitions<One extends { location: FileLocation }> {
  readonly #all: One[];
  #byPlace: Map<string, One[]> | undefined;

  constructor(all: One[] = []) {
    this.#all = all;
  }

  get first(): One | undefined {
    return this.#all[0];
  }

  /** The last ones, if there are many. */
  get some(): One[] {
    return this.#all.slice(-MAX_WEIGHED);
  }

  add(one: One): void {
    this.#all.push(one);
    this.#byPlace = undefined;
  }

  /** The nearest first. */
  nearTo(asker: FileLocation): One[] {
    if (this.#all.length < 2) return this.#all;
    this.#byPlace ??= this.#index();
    const near = new Set<One>();
    for (const place of placesOf(asker)) {
      if (near.size >= MAX_WEIGHED) break;
      for (const one of this.#byPlace.get(place) ?? []) near.add(one);
    }
    return [...near];
  }

  #index(): Map<string, One[]> {
    const byPlace = new Map<string, One[]>();
    for (const one of this.#all.toReversed())
      for (const place of placesOf(one.location)) {
        const here = getOrCreate(byPlace, place, () => []);
        if (here.length < MAX_WEIGHED) here.push(one);
      }
    return byPlace;
  }
}

/**
 * Of an object's definitions, those that surely meet the asker, or else those that may.
 * @param namespace is the one that the object shares with the asker, if any
 */
export function candidatesAmong<One extends { location: FileLocation }>(
  near: readonly One[],
  asker: FileLocation,
  environments: Environments,
  namespace: string,
): Candidates<One> {
  const own = near.find(({ location: { set, path } }) => set === asker.set && path === asker.path);
  if (own) return { all: [own], isSure: true };
  const meetings = near.map((one) => environments.meeting(one.location, asker, namespace));
  const isSure = meetings.includes('surely');
  return { all: near.filter((_, index) => meetings[index] === (isSure ? 'surely' : 'maybe')), isSure };
}

/** Keys for its file and for all that holds it, the innermost first. */
function placesOf(location: FileLocation): string[] {
  const { set, path = '' } = location;
  if (isOfKnownCluster(location)) return [`${set}\n${path}`, `${set}\n\n`];
  const names = path.split('/');
  return [...names.map((_, up) => names.slice(0, names.length - up).join('/')), ''];
}
