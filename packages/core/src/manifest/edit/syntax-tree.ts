// A document's nodes with their values and their whole extent. The parser's events leave out ends and punctuation.
import {
  type AliasEvent,
  CHOMPING_MODE,
  COLLECTION_STYLE,
  EVENT_ID,
  type Event,
  type MappingEvent,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml';
import { type Json, type JsonObject, setOwn } from '../../object/json.js';
import { merge } from '../value-builder.js';
import { ABSENT, isMergeKey, keyOf, readEvents, scalarOf, startOf } from '../yaml-events.js';
import type { Draft } from './draft.js';

export interface Span {
  start: number;
  end: number;
}

/** The span leaves out the anchor and the tag. That of a block ends before the end of its last line. */
interface Common extends Span {
  value: Json;
  anchor?: Span & { name: string };
  tag?: Span;
  holdsAlias: boolean;
}

export interface ScalarNode extends Common {
  kind: 'scalar';
  /** The lines below a "|" or ">". */
  body?: { start: number; indent: number; keepsBlankLines: boolean };
}

export interface AliasNode extends Common {
  kind: 'alias';
  name: string;
  target: SyntaxNode;
}

export interface ListNode extends Common {
  kind: 'list';
  isFlow: boolean;
  items: SyntaxNode[];
}

export interface MapNode extends Common {
  kind: 'map';
  isFlow: boolean;
  value: JsonObject;
  members: Member[];
}

export interface Member extends Span {
  /** Undefined for a merge key, `<<`. */
  name: string | undefined;
  key: SyntaxNode;
  node: SyntaxNode;
  hasColon: boolean;
  /** The offset of the comma after it. */
  comma?: number;
}

export type SyntaxNode = ScalarNode | AliasNode | ListNode | MapNode;

/**
 * The text must be a document that the reader has accepted.
 * @throws ReadFault
 */
export function readSyntaxTree(draft: Draft, original: string): SyntaxNode {
  return new TreeReader(draft, original + draft.text.slice(original.length)).node();
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  if (node.kind === 'map') return node.members.flatMap((member) => [member.key, member.node]);
  return node.kind === 'list' ? node.items : [];
}

class TreeReader {
  readonly #events: Event[];
  readonly #anchors = new Map<string, SyntaxNode>();
  #next = 1;
  /** The end of the last token. */
  #at = 0;

  constructor(
    private readonly draft: Draft,
    private readonly text: string,
  ) {
    this.#events = readEvents(text);
  }

  node(): SyntaxNode {
    const event = this.#events[this.#next++] as ScalarEvent | SequenceEvent | MappingEvent | AliasEvent;
    const name = this.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      const target = this.#anchors.get(name) as SyntaxNode;
      this.#at = event.anchorEnd;
      return {
        kind: 'alias',
        start: startOf(event),
        end: this.#at,
        value: target.value,
        holdsAlias: true,
        name,
        target,
      };
    }
    this.#at = Math.max(this.#at, event.anchorEnd, event.tagEnd);
    const node = this.#content(event);
    if (event.tagStart !== ABSENT) node.tag = { start: event.tagStart, end: event.tagEnd };
    if (name) {
      node.anchor = { name, start: event.anchorStart - 1, end: event.anchorEnd };
      // An anchor of the same name inside the node is the later one.
      if ((this.#anchors.get(name)?.anchor?.start ?? ABSENT) < node.anchor.start) this.#anchors.set(name, node);
    }
    return node;
  }

  #content(event: ScalarEvent | SequenceEvent | MappingEvent): SyntaxNode {
    if (event.type === EVENT_ID.SCALAR) return this.#scalar(event);
    const { start } = event;
    const isFlow = event.style === COLLECTION_STYLE.FLOW;
    // The pair in `[a: b]` is a map without braces.
    const hasBrackets = isFlow && '{['.includes(this.text.charAt(start));
    this.#at = start + Number(hasBrackets);
    const parts = event.type === EVENT_ID.MAPPING ? this.#map(hasBrackets) : this.#list(isFlow);
    if (hasBrackets) this.#at = this.draft.nextToken(this.#at) + 1;
    return { ...parts, start, end: this.#at, isFlow };
  }

  #scalar(event: ScalarEvent): ScalarNode {
    const { style, valueStart, valueEnd } = event;
    const value = scalarOf(this.text, event);
    const node: ScalarNode = { kind: 'scalar', start: this.#at, end: this.#at, value, holdsAlias: false };
    if (style === SCALAR_STYLE.LITERAL_BLOCK || style === SCALAR_STYLE.FOLDED_BLOCK) {
      const keepsBlankLines = event.chomping === CHOMPING_MODE.KEEP;
      node.start = this.draft.nextToken(this.#at);
      node.body = { start: valueStart, indent: event.indent, keepsBlankLines };
      node.end = this.draft.lineEnd(node.start);
      for (let line = valueStart; line < valueEnd; line = this.draft.nextLine(line)) {
        const end = this.draft.lineEnd(line);
        if (keepsBlankLines || (event.indent !== ABSENT && end - line > event.indent)) node.end = end;
      }
    } else if (valueStart !== ABSENT) {
      node.start = startOf(event);
      node.end = valueEnd + (valueStart - node.start);
    }
    this.#at = node.end;
    return node;
  }

  #list(isFlow: boolean): Pick<ListNode, 'kind' | 'items' | 'value' | 'holdsAlias'> {
    const items: SyntaxNode[] = [];
    while (!this.#closes()) {
      if (!isFlow) this.#take('-');
      items.push(this.node());
      if (isFlow) this.#take(',');
    }
    const holdsAlias = items.some((item) => item.holdsAlias);
    return { kind: 'list', items, value: items.map((item) => item.value), holdsAlias };
  }

  #map(hasBrackets: boolean): Pick<MapNode, 'kind' | 'members' | 'value' | 'holdsAlias'> {
    const members: Member[] = [];
    const value: JsonObject = {};
    while (!this.#closes()) {
      const start = this.draft.nextToken(this.#at);
      const keyEvent = this.#events[this.#next] as Event;
      const key = this.node();
      const written = (keyEvent.type === EVENT_ID.SCALAR && keyOf(this.text, keyEvent)) || String(key.value);
      const name = isMergeKey(this.text, keyEvent, written) ? undefined : written;
      const hasColon = this.#take(':') !== undefined;
      const node = this.node();
      members.push({
        start,
        end: node.end,
        name,
        key,
        node,
        hasColon,
        comma: hasBrackets ? this.#take(',') : undefined,
      });
      if (name === undefined) merge(value, node.value, start);
      else setOwn(value, name, node.value);
    }
    const holdsAlias = members.some(({ key, node }) => key.holdsAlias || node.holdsAlias);
    return { kind: 'map', members, value, holdsAlias };
  }

  /** The offset of the punctuation, if it comes next. */
  #take(punctuation: string): number | undefined {
    const offset = this.draft.nextToken(this.#at);
    if (this.text[offset] !== punctuation) return undefined;
    this.#at = offset + 1;
    return offset;
  }

  #closes(): boolean {
    const closes = this.#events[this.#next]?.type === EVENT_ID.POP;
    if (closes) this.#next++;
    return closes;
  }
}
