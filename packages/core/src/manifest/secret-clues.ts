// What only the text of a document tells about its secrets.
import { EVENT_ID, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import type { Secrets } from '../object/conceal.js';
import { isObject, listAt } from '../object/json.js';
import { MAX_REQUEST_BYTES } from '../object/sizes.js';
import { attemptParse, type Document } from './document.js';
import { ReadFault } from './read-fault.js';
import { isCommonName, isDataField, isDataKey, secretsIn, textsIn } from './secrets.js';
import type { Content } from './value-builder.js';
import { keyOf, readEvents } from './yaml-events.js';

const SECRET_KIND = /\bkind["']?\s*:\s*(?:[&!]\S{0,100}\s+){0,2}["']?secrets?(?:list)?\b/i;
const SECRET_DATA = /\b(?:string)?data\b/i;
const DATA_KEY = /\b(?:string)?data["']?[ \t]*:/gi;
const OWN_KIND = /^(?:kind|[ \t]*"kind"): *["']?\w+/gm;
const TYPE_FIELD = /\b(?:kind|apiVersion)["']?\s*:\s*["']?([\w.-]+)/g;
const BLOCK_STYLES: unknown[] = [SCALAR_STYLE.LITERAL_BLOCK, SCALAR_STYLE.FOLDED_BLOCK];

type KindsOfGroup = (group: string) => string[];

/** True also of a List or an envelope that has a Secret beside the object of the finding. */
export function holdsSecret({ text }: Document): boolean {
  return text.includes('stringData') || (SECRET_KIND.test(text) && SECRET_DATA.test(text));
}

/** Without a value to go by, only a kind that is plainly something else makes a document safe to quote. */
export function mayBeSecret({ text }: Document, kindsWithPasswords: KindsOfGroup): boolean {
  const kinds = text.match(OWN_KIND) ?? [];
  if (kinds.length === 0 || SECRET_KIND.test(text) || namesKindWithPasswords(text, kindsWithPasswords)) return true;
  const isConfigMap = kinds.every((line) => /\bConfigMap$/.test(line));
  return (text.match(DATA_KEY) ?? []).some((key) => !isConfigMap || /^string/i.test(key));
}

function namesKindWithPasswords(text: string, kindsWithPasswords: KindsOfGroup): boolean {
  const words = new Set(Array.from(text.matchAll(TYPE_FIELD), ([, word = '']) => word));
  return [...words].some((word) => word.includes('.') && kindsWithPasswords(word).some((kind) => words.has(kind)));
}

/** What only a document's text tells of its secrets. The text is read again only for an object with a finding. */
export class TextClues {
  #torn: Set<string> | undefined;
  #displaced: { secrets: Secrets | undefined } | undefined;

  constructor(
    private readonly document: Document,
    private readonly content: Content,
  ) {}

  isTorn(key: string): boolean {
    const { isJson, text } = this.document;
    // JSON quotes every text, and a List of that size was written by a program.
    if (isJson || text.length > MAX_REQUEST_BYTES) return false;
    this.#torn ??= tornKeysIn(text);
    return this.#torn.has(key);
  }

  /** The secrets that an alias may have taken to another object of the document, or that a repeated key has overwritten. */
  get displaced(): Secrets | undefined {
    this.#displaced ??= { secrets: this.#findDisplaced() };
    return this.#displaced.secrets;
  }

  #findDisplaced(): Secrets | undefined {
    const { value, duplicateKeys, hasAliases } = this.content;
    if (!isObject(value) || (duplicateKeys.length === 0 && !hasAliases)) return undefined;
    // Where a "---" is missing, the next object overwrites the kind.
    const wasSecret = duplicateKeys.some(
      ({ field, overwritten }) => field.join() === 'kind' && overwritten === 'Secret',
    );
    const whole = wasSecret ? { ...value, apiVersion: 'v1', kind: 'Secret' } : value;
    const found = secretsIn([whole, ...listAt(value, 'items')], { isTorn: (key) => this.isTorn(key) });
    const lost = duplicateKeys
      .filter(({ field }) => hasAliases || field.some((name) => isDataField(String(name))))
      .flatMap(({ overwritten }) => textsIn(overwritten))
      .filter((text) => !isCommonName(text));
    // Such a key may be the tail of a password, but a file is read before any CRD tells where those are.
    const torn = duplicateKeys
      .flatMap(({ field, overwritten }) => (overwritten === null ? String(field.at(-1)) : []))
      .filter((key) => this.isTorn(key));
    if (found) return { values: found.values.concat(lost), keys: found.keys.concat(torn) };
    return torn.length > 0 ? { values: [], keys: torn } : undefined;
  }
}

/**
 * A comma ends an unquoted value in brackets, and a line that is indented too little ends a block. What follows is read
 * as a key. After a comma, it is trusted only if it is well-formed, with a space before it and a colon after it.
 */
function tornKeysIn(text: string): Set<string> {
  const torn = new Set<string>();
  let previous: ScalarEvent | undefined;
  let block: 'none' | 'filled' | 'empty' = 'none';
  for (const event of scalarsIn(text)) {
    if (event.valueStart < 0) continue;
    const gap = text.slice(previous?.valueEnd ?? event.valueStart, event.valueStart);
    const key = keyOf(text, event) ?? '';
    const isOdd = !isDataKey(key);
    const looksThePart = !isOdd && /,\s/.test(gap) && /^["']?\s*:/.test(text.slice(event.valueEnd));
    const isTail = gap.includes(',') && previous?.style === SCALAR_STYLE.PLAIN && !looksThePart;
    if (isTail || block === 'empty' || (block === 'filled' && isOdd)) torn.add(key);
    if (BLOCK_STYLES.includes(event.style) && block !== 'empty') block = key.trim() === '' ? 'empty' : 'filled';
    previous = event;
  }
  return torn;
}

function scalarsIn(text: string): ScalarEvent[] {
  const events = attemptParse(`${text}\n`, readEvents);
  return events instanceof ReadFault ? [] : events.filter((event) => event.type === EVENT_ID.SCALAR);
}
