// Compares an object of a chart with what other values of its placeholders make of it.
import { createHash } from 'node:crypto';
import { placeholder } from '../../manifest/envsubst/substitute.js';
import type { FieldPath } from '../../object/field-path.js';
import { canonicalJson, isObject, type Json, stringAt } from '../../object/json.js';
import { type Filling, filled } from './stand-ins.js';

export interface Twin {
  /** Undefined if that render lacks it. */
  value: Json | undefined;
  fill: Filling;
}

export class Comparison {
  /** The names of those that it has put in. */
  readonly placeholders = new Set<string>();
  /** What only some values bring. */
  readonly conditionalFields: FieldPath[] = [];
  /** Some values bring a field or an item more. */
  mayGrow = false;

  constructor(private readonly release: string) {}

  /** The value, with a placeholder for each part that a function has made of one. */
  settled(value: Json, all: readonly Twin[], path: FieldPath = []): Json {
    const twins = all.filter((twin) => shapeOf(twin.value) === shapeOf(value));
    if (twins.length < all.length) this.conditionalFields.push(path);
    if (value === null && all.some((twin) => (twin.value ?? null) !== null)) this.mayGrow = true;
    if (Array.isArray(value)) {
      const lists = twins.map(({ value: items, fill }) => ({ fill, ...paired(value, items as Json[], fill) }));
      this.mayGrow ||= lists.some(({ hasMore }) => hasMore);
      return value.map((item, index) =>
        this.settled(
          item,
          lists.map(({ fill, partners }) => ({ fill, value: partners[index] })),
          [...path, index],
        ),
      );
    }
    if (isObject(value)) return this.#settledMap(value, twins, path);
    const text = `${value}`;
    const others = twins.filter((twin) => twin.fill(text) !== `${twin.value}`).map((twin) => `${twin.value}`);
    return others.length > 0 ? this.#unknownAmong(text, others) : value;
  }

  #settledMap(map: Record<string, Json | undefined>, twins: readonly Twin[], path: FieldPath): Json {
    const keys = Object.keys(map);
    const maps = twins.map(({ value, fill }) => {
      const members = new Map(Object.entries(Object(value) as Record<string, Json>));
      const expected = new Set(keys.map(fill));
      const strangers = [...members.keys()].filter((key) => !expected.has(key));
      // A key that a function has made of a placeholder has kept its "$".
      const mangled = keys.filter((key) => key.includes('$') && !members.has(fill(key)));
      this.mayGrow ||= strangers.length > mangled.length;
      return { members, fill, renamed: new Map(mangled.map((key, index) => [key, strangers[index]])) };
    });
    const entries = Object.entries(map).map(([key, member = null]) => {
      const other = maps.map(({ renamed }) => renamed.get(key)).find(Boolean);
      const name = other ? this.#unknownAmong(key, [other]) : key;
      const own = maps.map(({ members, fill, renamed }) => ({
        fill,
        value: members.get(renamed.get(key) ?? fill(key)),
      }));
      return [name, this.settled(member, own, [...path, name])];
    });
    return Object.fromEntries(entries);
  }

  /** It keeps the whole words that all start and end with. Equal differences get one name, so that a selector still matches. */
  #unknownAmong(text: string, others: readonly string[]): string {
    const words = text.split(/(?<=[^A-Za-z\d])|(?=[^A-Za-z\d])/);
    const sharedOf = (ordered: string[], isShared: (taken: string[]) => boolean): string[] => {
      const end = ordered.findIndex((word, index) => /[\s${}]/.test(word) || !isShared(ordered.slice(0, index + 1)));
      return ordered.slice(0, end);
    };
    const head = sharedOf(words, (taken) => others.every((other) => other.startsWith(taken.join(''))));
    const start = head.join('').replace(/[A-Za-z\d]+$/, '');
    const tail = sharedOf(words.slice(head.length).reverse(), (taken) =>
      others.every((other) => other.slice(start.length).endsWith(taken.toReversed().join(''))),
    );
    const end = tail
      .reverse()
      .join('')
      .replace(/^[A-Za-z\d]+/, '');
    const rests = [text, others[0] ?? ''].map((one) => one.slice(start.length, one.length - end.length));
    const hash = createHash('sha256').update(canonicalJson([this.release, ...rests]));
    const name = `UNKNOWN_${hash.digest('hex').slice(0, 6).toUpperCase()}`;
    this.placeholders.add(name);
    return start + placeholder(name).text + end;
  }
}

/** Finds each item among the others: by its name or its value, and else by its order among those that are left. */
export function paired(
  items: readonly Json[],
  others: readonly Json[],
  fill: Filling,
): { partners: (Json | undefined)[]; hasMore: boolean } {
  const left = others.map((value) => ({ value, kind: stringAt(value, 'kind'), label: labelOf(value) }));
  const take = (index: number): Json | undefined => (index < 0 ? undefined : left.splice(index, 1)[0]?.value);
  const partners = items.map((item) => {
    const wanted = labelOf(filled(item, fill));
    return take(left.findIndex(({ label }) => label === wanted));
  });
  const lonely = [...items.entries()].filter(([index]) => partners[index] === undefined);
  const kinds = new Set(lonely.map(([, item]) => stringAt(item, 'kind')));
  for (const kind of kinds) {
    const ofKind = lonely.filter(([, item]) => stringAt(item, 'kind') === kind);
    // With a different count, the order tells nothing, unless it is a placeholder that sets them apart.
    const isAligned = ofKind.length === left.filter((one) => one.kind === kind).length;
    for (const [index, item] of ofKind)
      if (isAligned || labelOf(item).includes('$')) partners[index] = take(left.findIndex((one) => one.kind === kind));
  }
  return { partners, hasMore: left.length > 0 };
}

function labelOf(item: Json): string {
  const name = stringAt(item, 'metadata', 'name') || stringAt(item, 'name');
  return name ? `${stringAt(item, 'kind')} ${name}` : canonicalJson(item);
}

function shapeOf(value: Json | undefined): string {
  if (value === undefined || value === null) return `${value}`;
  return Array.isArray(value) ? 'list' : isObject(value) ? 'map' : 'scalar';
}
