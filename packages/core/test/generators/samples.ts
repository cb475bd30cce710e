// Objects that reach every rule: those of the verdicts and of the vectors, each with what it is checked against.
import { stringifyJson } from '../../src/object/stringify.js';
import { fixture } from '../support.js';
import { areas, casesIn } from '../verdict-rows.js';
import { pathsIn } from './damage.js';

/** The cases about sizes would take most of the time. */
const isSmall = (sample) => stringifyJson(sample).length < 8000;

const ofRow = (row) => casesIn(row).map(({ object }) => ({ object, old: row.old, crd: row.crd }));
const ofFamily = (family) =>
  fixture(`${family}.json`).map(({ object, existing = [] }) => ({ object, old: existing[0] }));

/** By area, so that one with many cases does not crowd out the others. */
const AREAS = [...areas.map(({ rows }) => rows.flatMap(ofRow)), ...['fleet', 'gardener'].map(ofFamily)]
  .map((samples) => samples.filter(isSmall))
  .filter((samples) => samples.length > 0);

export const sampleFor = ({ pick }) => pick(pick(AREAS));

const placeOf = (path) =>
  path
    .slice(-2)
    .map((key) => (typeof key === 'number' ? '[]' : key))
    .join('.');
const partsByPlace = new Map();

/** What some sample has at a path that ends like this one. */
export function relativeAt({ pick }, path) {
  if (partsByPlace.size === 0) {
    for (const { object } of AREAS.flat()) {
      for (const at of pathsIn(object)) {
        const parts = partsByPlace.get(placeOf(at)) ?? [];
        parts.push(at.reduce((part, key) => part[key], object));
        partsByPlace.set(placeOf(at), parts);
      }
    }
  }
  return pick(partsByPlace.get(placeOf(path)) ?? [undefined]);
}
