import {
  type AliasEvent,
  EVENT_ID,
  type Event,
  type MappingEvent,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml';
import type { FieldPath, PathSegment } from '../object/field-path.js';
import { isObject, type Json, type JsonObject, setOwn } from '../object/json.js';
import { Anchors } from './anchors.js';
import { LIMITS } from './limits.js';
import { nestingFault, ReadFault, syntaxFault } from './read-fault.js';
import { ABSENT, isMergeKey, keyOf, readEvents, scalarOf, startOf } from './yaml-events.js';

export interface Content {
  value: Json;
  /** Each later occurrence of a key. It is the one that counts. */
  duplicateKeys: { field: FieldPath; offset: number; overwritten: Json | undefined }[];
  /** Where text starts that kubectl drops without a word. */
  unreadOffset?: number;
  /** About the length of the text with its aliases written out. */
  size: number;
  hasAliases?: boolean;
}

export type Syntax = 'yaml' | 'json';

// JSON has these two escapes; kubectl's YAML has neither.
const ESCAPE = /\\(\/|u[dD][89a-fA-F]|U0000[dD][89a-fA-F])|\\./gs;

/** @throws ReadFault */
export function buildContent(text: string, format: Syntax): Content {
  const events = readEvents(text);
  const [document] = events;
  if (document?.type !== EVENT_ID.DOCUMENT) return { value: null, duplicateKeys: [], size: 0 };
  const builder = new ValueBuilder(text, format, events);
  return {
    value: builder.node(),
    duplicateKeys: builder.duplicateKeys,
    unreadOffset: document.end < text.length ? document.end : undefined,
    size: text.length + builder.anchors.addedCharacters + builder.anchors.addedNodes,
    hasAliases: builder.anchors.addedNodes > 0 || undefined,
  };
}

class ValueBuilder {
  readonly duplicateKeys: Content['duplicateKeys'] = [];
  readonly anchors = new Anchors();
  readonly #path: PathSegment[] = [];
  #next = 1;
  #nodes = 0;
  #characters = 0;
  #deepest = 0;

  constructor(
    private readonly text: string,
    private readonly format: Syntax,
    private readonly events: Event[],
  ) {}

  node(): Json {
    const event = this.events[this.#next++] as ScalarEvent | SequenceEvent | MappingEvent | AliasEvent;
    this.#nodes++;
    if (event.type === EVENT_ID.ALIAS) return this.#alias(event);
    return event.anchorStart === ABSENT ? this.#content(event) : this.#anchored(event);
  }

  #content(event: ScalarEvent | SequenceEvent | MappingEvent): Json {
    if (event.type === EVENT_ID.SCALAR) return this.#scalar(event);
    if (this.#path.length >= LIMITS.nesting) throw nestingFault(event.start);
    this.#deepest = Math.max(this.#deepest, this.#path.length + 1);
    return event.type === EVENT_ID.MAPPING ? this.#mapping(event) : this.#sequence();
  }

  #anchored(event: ScalarEvent | SequenceEvent | MappingEvent): Json {
    const { anchors } = this;
    const anchor = anchors.open(this.text.slice(event.anchorStart, event.anchorEnd));
    const nodesBefore = this.#nodes + anchors.addedNodes - 1;
    const charactersBefore = this.#characters + anchors.addedCharacters;
    const deepestBefore = this.#deepest;
    this.#deepest = this.#path.length;

    anchor.value = this.#content(event);
    anchor.nodes = this.#nodes + anchors.addedNodes - nodesBefore;
    anchor.characters = this.#characters + anchors.addedCharacters - charactersBefore;
    anchor.height = this.#deepest - this.#path.length;
    this.#deepest = Math.max(this.#deepest, deepestBefore);
    return anchor.value;
  }

  #alias({ anchorStart, anchorEnd }: AliasEvent): Json {
    const depth = this.#path.length;
    const place = { offset: anchorStart - 1, depth, nodesRead: this.#nodes };
    const { value, height } = this.anchors.use(this.text.slice(anchorStart, anchorEnd), place);
    this.#deepest = Math.max(this.#deepest, depth + height);
    return value;
  }

  #scalar(event: ScalarEvent): Json {
    this.#characters += event.valueEnd - event.valueStart;
    if (!event.fast && event.style === SCALAR_STYLE.DOUBLE_QUOTED && this.format === 'yaml') this.#checkEscapes(event);
    const value = scalarOf(this.text, event);
    const overflows = this.format === 'json' && event.style === SCALAR_STYLE.PLAIN && typeof value === 'string';
    if (overflows || (typeof value === 'number' && !Number.isFinite(value))) {
      throw syntaxFault(
        'this number is not finite, so it cannot be sent as JSON; quote it if it is text',
        startOf(event),
      );
    }
    return value;
  }

  #checkEscapes({ valueStart, valueEnd }: ScalarEvent): void {
    for (const match of this.text.slice(valueStart, valueEnd).matchAll(ESCAPE)) {
      if (!match[1]) continue;
      throw syntaxFault('kubectl takes this escape only in JSON; write the character itself', valueStart + match.index);
    }
  }

  #sequence(): Json[] {
    const items: Json[] = [];
    while (!this.#closes()) items.push(this.#child(items.length));
    return items;
  }

  #mapping({ start }: MappingEvent): JsonObject {
    const map: JsonObject = {};
    // Overriding a merged key is what merging is for, so after a merge the map cannot tell what is a duplicate.
    let ownKeys: Set<string> | undefined;
    while (!this.#closes()) {
      const keyEvent = this.events[this.#next] as Event;
      const key = this.#key(keyEvent, start);
      const value = this.#child(key);
      if (isMergeKey(this.text, keyEvent, key)) {
        ownKeys ??= new Set(Object.keys(map));
        merge(map, value, startOf(keyEvent));
        continue;
      }
      if (ownKeys ? ownKeys.has(key) : Object.hasOwn(map, key)) {
        const offset = startOf(keyEvent);
        if (
          this.duplicateKeys.push({ field: [...this.#path, key], offset, overwritten: map[key] }) > LIMITS.duplicateKeys
        ) {
          const message = `the document has more than the limit of ${LIMITS.duplicateKeys} duplicate keys`;
          throw new ReadFault('limit', message, offset);
        }
      }
      ownKeys?.add(key);
      setOwn(map, key, value);
    }
    return map;
  }

  #key(event: Event, mapStart: number): string {
    const value = this.node();
    if (typeof value === 'string') return value;
    const offset = Math.max(startOf(event), mapStart);
    if (value === null)
      throw syntaxFault('a key is empty or null; quote it, and any value that starts with ":"', offset);
    if (typeof value === 'object')
      throw syntaxFault('a map or list stands where a key belongs; quote a value that starts with "{" or "["', offset);
    return (event.type === EVENT_ID.SCALAR && keyOf(this.text, event)) || String(value);
  }

  #child(segment: PathSegment): Json {
    this.#path.push(segment);
    const value = this.node();
    this.#path.pop();
    return value;
  }

  #closes(): boolean {
    if (this.events[this.#next]?.type !== EVENT_ID.POP) return false;
    this.#next++;
    return true;
  }
}

/** As kubectl does: a merge overwrites the keys above it, and in a list of maps the first wins. */
export function merge(target: JsonObject, merged: Json, offset: number): void {
  for (const map of Array.isArray(merged) ? merged.toReversed() : [merged]) {
    if (!isObject(map)) throw syntaxFault('"<<" merges only a map, or a list of maps', offset);
    for (const key of Object.keys(map)) setOwn(target, key, map[key]);
  }
}
