import { EVENT_ID, type Event, getScalarValue } from 'js-yaml';
import type { FieldPath } from '../object/field-path.js';
import { attemptParse, type Document } from './document.js';
import { ReadFault } from './read-fault.js';
import { ABSENT, isMergeKey, keyOf, readEvents, startOf } from './yaml-events.js';

interface Node {
  event: Event;
  /** By key or index. A member's offset is that of its key. */
  members?: Map<string | number, { offset: number; node: Node }>;
}

/** Finds fields in a document by parsing it again, so that documents without findings never pay for positions. */
export class Locator {
  #root: Node | null | undefined;

  constructor(readonly document: Document) {}

  /** Of the field or else its nearest parent, from the start of the document. Aliases lead to their anchors. */
  offsetOf(path: FieldPath): number {
    return this.#follow(path).offset;
  }

  /** A scalar as it is spelt: `1.30`, where its value is 1.3. */
  spellingOf(path: FieldPath): string | undefined {
    const event = this.#follow(path).node?.event;
    return event?.type === EVENT_ID.SCALAR ? getScalarValue(this.document.text, event) : undefined;
  }

  #follow(path: FieldPath): { offset: number; node?: Node } {
    let offset = ABSENT;
    let node = path.length > 0 ? this.#tree() : undefined;
    for (const segment of path) {
      const member = node?.members?.get(typeof segment === 'object' ? segment.key : segment);
      node = member?.node;
      if (member && member.offset !== ABSENT) offset = member.offset;
    }
    return { offset: offset === ABSENT ? this.document.contentOffset : offset, node };
  }

  #tree(): Node | undefined {
    if (this.#root === undefined) {
      const root = attemptParse(this.document.text, buildTree);
      this.#root = root instanceof ReadFault ? null : root;
    }
    return this.#root ?? undefined;
  }
}

function buildTree(text: string): Node | null {
  const events = readEvents(text);
  const anchors = new Map<string, Node>();
  let next = 1;

  const readNode = (): Node => {
    const event = events[next++] as Event;
    const node: Node = { event };
    if ('anchorStart' in event && event.anchorStart !== ABSENT) {
      const name = text.slice(event.anchorStart, event.anchorEnd);
      if (event.type === EVENT_ID.ALIAS) return anchors.get(name) ?? node;
      anchors.set(name, node);
    }
    if (event.type !== EVENT_ID.MAPPING && event.type !== EVENT_ID.SEQUENCE) return node;

    const members: NonNullable<Node['members']> = new Map();
    for (let first = events[next]; first && first.type !== EVENT_ID.POP; first = events[next]) {
      const keyEvent = event.type === EVENT_ID.MAPPING ? readNode().event : undefined;
      const key = keyEvent?.type === EVENT_ID.SCALAR ? keyOf(text, keyEvent) : undefined;
      const value = readNode();
      if (!isMergeKey(text, first, key)) members.set(key ?? members.size, { offset: startOf(first), node: value });
      else
        for (const map of mergedMaps(value)) for (const [name, member] of map.members ?? []) members.set(name, member);
    }
    next++;
    node.members = members;
    return node;
  };
  return events.length > 0 ? readNode() : null;
}

function mergedMaps(merged: Node): Node[] {
  if (merged.event.type !== EVENT_ID.SEQUENCE) return [merged];
  return [...(merged.members?.values() ?? [])].map(({ node }) => node).reverse();
}
