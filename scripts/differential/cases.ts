// Spreads changes over kinds and fields. The plan depends on the seeds and the random numbers, never on a verdict.
import { createHash } from 'node:crypto';
import { canonicalJson, type JsonObject } from '../../packages/core/src/object/json.js';
import type { Kind } from './catalog.js';
import { type Mutation, mutate } from './changes/mutate.js';
import type { Sources } from './changes/plausible.js';
import { type Path, type Site, showPath, sitesIn, withValue } from './changes/sites.js';
import type { Seed } from './seeds.js';

export type Operation = 'create' | 'update';

export interface Case {
  seed: Seed;
  change: string;
  object: JsonObject;
}

interface Target extends Site {
  seed: Seed;
  neighbours: string[];
}

interface Field {
  weight: number;
  present: Target[];
  absent: Target[];
}

const ATTEMPTS_PER_CASE = 20;
const KIND_GROWTH = 0.7;
const SHOWN_CHARACTERS = 160;
/** Each kind has rules of its own for these. */
const OWN_METADATA = /^metadata\.(name|generateName|labels|annotations)$/;
/** These choose the request's path or are preconditions, which kubectl and the stored state decide. */
const FIXED: Record<Operation, RegExp> = {
  create: /^(apiVersion|kind|metadata\.(resourceVersion|managedFields.*))$/,
  update: /^(apiVersion|kind|metadata|metadata\.(name|namespace|uid|resourceVersion|managedFields.*))$/,
};

/** Fewer than `count` only if the seeds allow no more. */
export function planCases(
  seeds: readonly Seed[],
  operation: Operation,
  count: number,
  sources: Sources,
  changes = 1,
): Case[] {
  const { random } = sources;
  const kinds = weighKinds(seeds, operation);
  const seen = new Set(seeds.map((seed) => digest(seed, seed.object, operation)));
  const cases: Case[] = [];
  for (let attempt = 0; cases.length < count && attempt < count * ATTEMPTS_PER_CASE; attempt++) {
    const field = random.weighted(random.weighted(kinds)?.fields ?? []);
    if (!field) break;
    const usesPresent = field.absent.length === 0 || (field.present.length > 0 && random.chance(0.7));
    const target = random.pick(usesPresent ? field.present : field.absent);
    // Of several changes, one that breaks the object would hide the rest.
    const mild = random.chance(operation === 'update' || changes > 1 ? 0.8 : 0.1);
    const mutation = target && mutate(target, { ...sources, neighbours: target.neighbours, mild });
    if (!target || !mutation) continue;

    let one = changed({ seed: target.seed, object: target.seed.object, change: '' }, target.path, mutation);
    for (let made = 1; made < changes; made++) one = changedNear(one, target, operation, sources);
    const key = digest(one.seed, one.object, operation);
    if (seen.has(key)) continue;
    seen.add(key);
    cases.push(one);
  }
  return cases;
}

function changed({ seed, object, change }: Case, path: Path, { value, name }: Mutation): Case {
  const shown = value === undefined ? '' : ` = ${shortened(canonicalJson(value))}`;
  return {
    seed,
    object: withValue(object, path, value) as JsonObject,
    change: `${change && `${change}; `}${showPath(path)}${shown} (${name})`,
  };
}

/** Fields that bear on each other are mostly siblings or cousins. */
function changedNear(one: Case, { path, neighbours }: Target, operation: Operation, sources: Sources): Case {
  const { random } = sources;
  const ancestor = path.slice(0, random.chance(0.7) ? -1 : -2);
  const near = sitesIn(one.object, one.seed.kind.shape).filter(
    (site) =>
      site.path.length > ancestor.length &&
      ancestor.every((key, index) => site.path[index] === key) &&
      !isFixed(site.path, operation),
  );
  const site = random.weighted(
    near.map((candidate) => ({
      ...candidate,
      weight: importance(candidate.path, operation) / (candidate.path.length - ancestor.length) ** 2,
    })),
  );
  const mutation = site && mutate(site, { ...sources, neighbours, mild: true });
  return site && mutation ? changed(one, site.path, mutation) : one;
}

function isFixed(path: Path, operation: Operation): boolean {
  return path[1] === 'managedFields' || (path.length <= 2 && FIXED[operation].test(showPath(path)));
}

export function shortened(text: string, limit = SHOWN_CHARACTERS): string {
  return text.length > limit ? `${text.slice(0, limit)}… (${text.length} characters)` : text;
}

function digest(seed: Seed, object: JsonObject, operation: Operation): string {
  const base = operation === 'update' ? seed.name : '';
  return createHash('sha1').update(base).update(canonicalJson(object)).digest('base64');
}

/** Kinds that share a field share its weight, and a kind's weight grows more slowly than its fields'. */
function weighKinds(seeds: readonly Seed[], operation: Operation): { weight: number; fields: Field[] }[] {
  const kinds = new Map<Kind, Map<string, Field>>();
  for (const seed of seeds) {
    const fields = kinds.get(seed.kind) ?? new Map<string, Field>();
    kinds.set(seed.kind, fields);
    const sites = sitesIn(seed.object, seed.kind.shape);
    const neighbours = [...new Set(sites.flatMap(({ value }) => (typeof value === 'string' ? [value] : [])))];
    for (const site of sites) {
      const path = site.path.length <= 2 ? showPath(site.path) : '';
      if (isFixed(site.path, operation)) continue;
      const place = OWN_METADATA.test(path) ? `${seed.kind.kind} ${path}` : site.shape.place;
      const field = fields.get(place) ?? { weight: importance(site.path, operation), present: [], absent: [] };
      fields.set(place, field);
      field[site.value === undefined ? 'absent' : 'present'].push({ ...site, seed, neighbours });
    }
  }

  const sharers = new Map<string, number>();
  for (const fields of kinds.values())
    for (const place of fields.keys()) sharers.set(place, (sharers.get(place) ?? 0) + 1);
  return [...kinds.values()].map((byPlace) => {
    const fields = [...byPlace].map(([place, field]) => ({
      ...field,
      weight: (field.weight * (field.present.length > 0 ? 1 : 0.5)) / (sharers.get(place) ?? 1),
    }));
    return { fields, weight: fields.reduce((sum, { weight }) => sum + weight, 0) ** KIND_GROWTH };
  });
}

/** Most kinds ignore the status, and rules for updates are mostly about the fields near the top. */
function importance(path: Path, operation: Operation): number {
  if (path[0] === 'status') return 0.25;
  if (path[0] === 'metadata') return path[1] === 'name' ? 0.8 : 0.25;
  return operation === 'update' && path.length <= 2 ? 2.5 : 1;
}
