// The nodes of a text, with their places, from the parser's events.
import { EVENT_ID, type Event } from 'js-yaml';
import { ABSENT, isMergeKey, keyOf, readEvents, startOf } from './yaml-events.js';

export interface Node {
  event: Event;
  /** The members of a map or list, by key or index. A member's offset is that of its key. */
  members?: Map<string | number, { offset: number; node: Node }>;
}

/** @throws ReadFault */
export function buildTree(text: string): Node | null {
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
