// What depends on the stored version.
import type { FieldPath } from '../../../object/field-path.js';
import type { RuleFinding } from '../../../object/finding.js';
import { isObject, type Json } from '../../../object/json.js';
import { getOrCreate } from '../../../object/maps.js';
import { isQuantity, nanosOf } from '../../../object/quantity.js';
import { show } from '../../../object/show.js';
import { isRefusal, subjects } from '../subjects.js';
import { isSet } from './presence.js';
import type { Check, Site } from './site.js';
import { evenIfAbsent, run, where, wrapping } from './structure.js';

const RECREATE = 'restore it, or delete the object and create it anew';
/** The fields that hold a quantity, or a map of them. */
const AMOUNTS = new Set(['limits', 'requests', 'capacity', 'overhead', 'sizeLimit', 'divisor']);

export function onCreate<T>(check: NoInfer<Check<T>>): Check<T> {
  return where<T>((site) => !site.isUpdate, check);
}

export function onUpdate<T>(check: NoInfer<Check<T>>): Check<T> {
  return where<T>((site) => site.isUpdate, check);
}

/**
 * For a rule that the server added late: an object that broke it anywhere when it was stored may go on doing so.
 * Each call makes a rule of its own, so call it once and share the result.
 */
export function ratcheted<T>(
  check: NoInfer<Check<T>>,
  covers: (finding: RuleFinding) => boolean = () => true,
): Check<T> {
  const isCovered = (finding: RuleFinding): boolean => isRefusal(finding) && covers(finding);
  return wrapping<T>([check], (value, site, old) => {
    const { walk } = site;
    const before = walk.findings.length;
    run(check, value, site, old);
    if (walk.findings.length === before || !walk.findings.slice(before).some(isCovered)) return;
    walk.failed.add(check);
    if (!walk.failedOnOld(check)) return;
    for (const finding of walk.findings.splice(before)) if (!isCovered(finding)) walk.findings.push(finding);
  });
}

/** For a check that the server skips on a value that an update leaves as it is. */
export function ifChanged<T>(check: NoInfer<Check<T>>): Check<T> {
  return wrapping<T>([check], (value, site, old) => {
    if (!site.isUpdate || !isSame(value, old)) run(check, value, site, old);
  });
}

/** For a rule that the server added late, and does not hold against a value that the stored object has. */
export function unlessStored<Stored>(valuesOf: (stored: Stored) => string[], check: Check<string>): Check<string> {
  const known = new WeakMap<object, Set<string>>();
  return (value, site) => {
    const { old } = site.walk;
    if (!old || !getOrCreate(known, old, () => new Set(valuesOf(old as Stored))).has(value)) check(value, site);
  };
}

/** Also refuses to add or remove the field. It runs only if the field's parent is in the new version. */
export const immutable: Check<unknown> = immutableBecause();

/** `circumstance` follows "cannot change", as in `once the claim is bound`. */
export function immutableBecause(circumstance = 'once the object exists'): Check<unknown> {
  return evenIfAbsent<unknown>((value, site, old) => {
    if (site.isUpdate) refuseChange(value, old, site, circumstance);
  });
}

/** Of a struct, only these fields may change. */
export function immutableExcept<T>(...mutable: NoInfer<keyof T & string>[]): Check<T> {
  const blanks = Object.fromEntries(mutable.map((field) => [field, undefined]));
  return (value, site, old) => {
    if (site.isUpdate) immutable({ ...value, ...blanks }, site, { ...old, ...blanks });
  };
}

/** Reports the first place in which the two differ, if there is one. */
export function refuseChange(value: unknown, old: unknown, site: Site, circumstance: string): void {
  const difference = differenceOf(value as Json, old as Json, AMOUNTS.has(site.name));
  if (!difference) return;
  const [first, ...deeper] = difference.path;
  const there = first === undefined ? site : site.at(first, ...deeper);
  const change = site.walk.object.kind === 'Secret' && site.name !== 'type' ? 'this differs' : describe(difference);
  there.about(subjects.immutable).invalid(`${change}, but it cannot change ${circumstance}; ${RECREATE}`);
}

/** As the server compares: an empty list is none, and quantities go by their amount. */
export function isSame(value: unknown, old: unknown): boolean {
  return differenceOf(value as Json, old as Json, false) === undefined;
}

interface Difference {
  path: FieldPath;
  now: Json | undefined;
  before: Json | undefined;
}

function differenceOf(now: Json | undefined, before: Json | undefined, isAmount: boolean): Difference | undefined {
  if (now === before || (!isSet(now) && !isSet(before))) return undefined;
  if (isAmount && isSameAmount(now, before)) return undefined;
  const members = pairsOf(now, before);
  if (!members) return { path: [], now, before };
  for (const [segment, member, oldMember] of members) {
    // A list under such a name, as a ResourceClaim's requests, holds no amounts.
    const found = differenceOf(member, oldMember, typeof segment === 'string' && (isAmount || AMOUNTS.has(segment)));
    if (!found) continue;
    const isKey = typeof segment === 'string' && !/^\w+$/.test(segment);
    return { ...found, path: [isKey ? { key: segment } : segment, ...found.path] };
  }
  return undefined;
}

function isSameAmount(now: Json | undefined, before: Json | undefined): boolean {
  if (typeof now !== 'string' || typeof before !== 'string') return false;
  return isQuantity(now) && isQuantity(before) && nanosOf(now) === nanosOf(before);
}

type Pair = [segment: string | number, now: Json | undefined, before: Json | undefined];

function pairsOf(now: Json | undefined, before: Json | undefined): Pair[] | undefined {
  if (Array.isArray(now) && Array.isArray(before))
    return now.length === before.length ? now.map((item, index) => [index, item, before[index]]) : undefined;
  if (!isObject(now) || !isObject(before)) return undefined;
  const [members, oldMembers] = [new Map(Object.entries(now)), new Map(Object.entries(before))];
  return [...new Set([...members.keys(), ...oldMembers.keys()])].map((key) => [
    key,
    members.get(key),
    oldMembers.get(key),
  ]);
}

function describe({ now, before }: Difference): string {
  if (!isSet(before)) return 'this is not in the existing object';
  if (!isSet(now)) return `the existing object has ${show(before)} here, and this has nothing`;
  if (Array.isArray(now) && Array.isArray(before))
    return `the list's length was ${before.length} and is now ${now.length}`;
  return `the value was ${show(before)} and is now ${show(now)}`;
}
