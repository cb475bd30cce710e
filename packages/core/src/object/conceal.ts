// Takes secrets out of what leaves the engine, so that no rule, policy or plugin has to think of it.

import type { PathSegment } from './field-path.js';
import type { Finding, RuleFinding } from './finding.js';
import type { Heading } from './identity.js';
import { isObject, type Json } from './json.js';
import { getOrCreate } from './maps.js';
import { show } from './show.js';

export const HIDDEN = '(hidden)';

const KEY_ADVICE = '; if this is part of a value, put that value in quotes';
/** A shorter text is concealed only where it stands as a word, or it would eat the message. */
const DISTINCTIVE_LENGTH = 6;
/** A text shorter than this is concealed only where it stands in quotes. */
const WORD_LENGTH = 3;
/** Keelguard's own messages quote a value, so such a text with no quotes is one of their own words. */
const ORDINARY_WORD = /^[a-z.-]{1,15}$/i;
const NAME_OR_TYPE = /^(?:[A-Z][A-Za-z]*|[a-z\d./-]*)$/;
const OWN_WORDING = /^(?:input|references|kubernetes)\/(?!cel$)/;
/** How Go prints bytes, and a value that it could not convert. */
const GO_VALUE = /\[\]byte\{[^}]*\}|&?value\.valueUnstructured\{.*/g;
/** How `JSON.parse` quotes what it stumbles on. */
const JSON_EXCERPT = /Unexpected token .* is not valid JSON/gs;
/** The check of a name goes on to quote its first bad character. */
const STRAY_CHARACTER = /(\(hidden\).*? holds )"(?:\\u\w{4}|\\?.)"/gsu;

/** Plain data, so that a thread can send it. */
export interface Secrets {
  values: string[];
  /** What YAML took for keys, but may be part of a value, as the `b` of `{password: a,b}`. */
  keys: string[];
}

type Range = [start: number, end: number];

export class Concealer {
  readonly #spellings: Spellings[];

  private constructor(secrets: readonly Secrets[]) {
    this.#spellings = secrets.map((one) => getOrCreate(known, one, () => new Spellings(one)));
  }

  /** Undefined if there is nothing to conceal. */
  static of(secrets: readonly (Secrets | undefined)[]): Concealer | undefined {
    const found = secrets.filter((one) => one !== undefined);
    return found.length > 0 ? new Concealer(found) : undefined;
  }

  /** Conceals secrets in a message that somebody else wrote: the API server, a webhook, a policy or a plugin. */
  text(message: string): string {
    return this.#without(message.replace(GO_VALUE, HIDDEN).replace(JSON_EXCERPT, 'the text is not valid JSON'), false);
  }

  /** The finding keeps its line and column, since a concealed key no longer tells where it is. */
  finding<Found extends Finding & Partial<RuleFinding>>(finding: Found): Found {
    const { rule = '', field, writtenAt = field, isFailure } = finding;
    const isOwn = OWN_WORDING.test(rule) && !isFailure;
    const message = isOwn ? this.#without(finding.message, true) : this.text(finding.message);
    const path = field.map((segment) => this.#segment(segment));
    if (path.every((segment, index) => segment === field[index])) return { ...finding, message };
    return { ...finding, field: path, writtenAt, message: isOwn ? message + KEY_ADVICE : message };
  }

  /** A name or type that is well-formed stays, since it is what the cluster would call the object. */
  heading({ apiVersion, kind, namespace, name }: Heading): Heading {
    const shown = (text: string): string =>
      NAME_OR_TYPE.test(text) || this.#without(show(text), true) === show(text) ? text : HIDDEN;
    return {
      apiVersion: shown(apiVersion),
      kind: shown(kind),
      namespace: namespace && shown(namespace),
      name: name && shown(name),
    };
  }

  /** A copy with a stand-in for each secret. A result that is the same for the copy and the original reveals no secret. */
  masked(value: Json): Json {
    if (Array.isArray(value)) return value.map((item) => this.masked(item));
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, member = null]) => [key, this.masked(member)]));
    return value !== null && this.#is(String(value)) ? HIDDEN : value;
  }

  #segment(segment: PathSegment): PathSegment {
    if (typeof segment === 'number') return segment;
    const name = typeof segment === 'string' ? segment : segment.key;
    const isSecret =
      this.#spellings.some(({ keys }) => keys.has(name)) || (!ORDINARY_WORD.test(name) && this.#is(name));
    if (!isSecret) return segment;
    return typeof segment === 'string' ? HIDDEN : { key: HIDDEN };
  }

  #is(text: string): boolean {
    return this.#spellings.some(({ values }) => values.has(text));
  }

  #without(message: string, isOwn: boolean): string {
    const ranges = this.#spellings.flatMap((one) => one.rangesIn(message, isOwn)).sort(([a], [b]) => a - b);
    let [text, done] = ['', 0];
    for (const [start, end] of ranges) {
      if (start > done || done === 0) text += message.slice(done, start) + HIDDEN;
      done = Math.max(done, end);
    }
    return (text + message.slice(done)).replace(STRAY_CHARACTER, '$1another character');
  }
}

/** The items of a List can share their secrets. */
const known = new WeakMap<Secrets, Spellings>();

/** The ways in which a message can hold the secrets, indexed since both can number many thousands. */
class Spellings {
  readonly values: ReadonlySet<string>;
  readonly keys: ReadonlySet<string>;
  readonly #all = new Set<string>();
  readonly #lengthsByStart = new Map<string, Set<number>>();

  constructor({ values, keys }: Secrets) {
    this.values = new Set(values);
    this.keys = new Set(keys);
    for (const text of [...keys, ...values.flatMap(encodingsOf)]) {
      const lines = text.split('\n').map((line) => line.trim());
      for (const part of new Set([text, ...lines])) {
        this.#add(show(part));
        if (part.length >= WORD_LENGTH) for (const bare of [part, JSON.stringify(part).slice(1, -1)]) this.#add(bare);
      }
    }
  }

  rangesIn(message: string, isOwn: boolean): Range[] {
    const ranges: Range[] = [];
    for (let start = 0; start < message.length; start++)
      for (let size = WORD_LENGTH; size <= DISTINCTIVE_LENGTH; size++)
        for (const length of this.#lengthsByStart.get(message.slice(start, start + size)) ?? []) {
          const end = start + length;
          const found = message.slice(start, end);
          if (end > message.length || !this.#all.has(found) || (isOwn && ORDINARY_WORD.test(found))) continue;
          const isInWord = /\w/.test(message.charAt(start - 1) + message.charAt(end));
          if (length >= DISTINCTIVE_LENGTH || !isInWord) ranges.push([start, end]);
        }
    return ranges;
  }

  #add(spelling: string): void {
    this.#all.add(spelling);
    getOrCreate(this.#lengthsByStart, spelling.slice(0, DISTINCTIVE_LENGTH), () => new Set()).add(spelling.length);
  }
}

/** The server moves `stringData` to `data`, and a rule may decode that. */
function encodingsOf(value: string): string[] {
  return [value, Buffer.from(value).toString('base64'), Buffer.from(value, 'base64').toString()];
}

/** `find` runs only if there is a finding. */
export function concealed<Found extends Finding>(findings: Found[], find: () => (Secrets | undefined)[]): Found[] {
  const concealer = findings.length > 0 ? Concealer.of(find()) : undefined;
  return concealer ? findings.map((finding) => concealer.finding(finding)) : findings;
}
