import { EVENT_ID, getScalarValue } from 'js-yaml';
import type { FieldPath } from '../object/field-path.js';
import { getOrCreate } from '../object/maps.js';
import { BlockOutline, type Stretch } from './block/outline.js';
import { attemptParse, type Document } from './document.js';
import { buildTree, type Node } from './node-tree.js';
import { ReadFault } from './read-fault.js';
import { ABSENT } from './yaml-events.js';

type Step = string | number;

/** The part of the document that the parser must search, and the way from there. */
interface Search {
  stretch: Stretch;
  steps: Step[];
  /** Of the nearest parent so far. */
  offset: number;
}

/** Finds fields in a document by reading it again, so that documents without findings never pay for positions. */
export class Locator {
  #outline: BlockOutline | undefined;
  readonly #whole: Stretch;
  readonly #trees = new Map<Stretch, { text: string; root: Node | undefined }>();

  constructor(readonly document: Document) {
    this.#whole = { start: 0, column: 0, end: document.end - document.start };
  }

  /** Of the field or else its nearest parent, from the start of the document. Aliases lead to their anchors. */
  offsetOf(path: FieldPath): number {
    const search = this.#narrow(path);
    const { offset } = search.isOver ? search : this.#follow(search);
    return offset === ABSENT ? this.document.contentOffset : offset;
  }

  /** A scalar as it is spelt: `2.50`, where its value is 2.5. */
  spellingOf(path: FieldPath): string | undefined {
    const { node, text } = this.#follow(this.#narrow(path));
    return node?.event.type === EVENT_ID.SCALAR ? getScalarValue(text, node.event) : undefined;
  }

  #narrow(path: FieldPath): Search & { isOver: boolean } {
    const steps = path.map((segment) => (typeof segment === 'object' ? segment.key : segment));
    let [stretch, offset, isOver] = [this.#whole, ABSENT, steps.length === 0];
    if (isOver || !this.document.isBlock) return { stretch, steps, offset, isOver };
    this.#outline ??= new BlockOutline(this.document.text);
    let depth = 0;
    for (let members = this.#outline.members; members; members = this.#outline.membersOf(stretch)) {
      const member = members.get(steps[depth] as Step);
      isOver = !member;
      if (!member) break;
      stretch = member;
      depth++;
      const place = this.#outline.offsetOf(member);
      if (place === undefined) break;
      offset = place;
      isOver = depth === steps.length;
      if (isOver) break;
    }
    if (depth === 0) return { stretch, steps, offset, isOver };
    // To the parser, the stretch is a map or list of one member.
    const own = steps[depth - 1] as Step;
    return { stretch, steps: [typeof own === 'number' ? 0 : own, ...steps.slice(depth)], offset, isOver };
  }

  #follow({ stretch, steps, offset }: Search): { offset: number; text: string; node?: Node } {
    const { text, root } = getOrCreate(this.#trees, stretch, () => this.#parse(stretch));
    let [node, found] = [root, offset];
    for (const step of steps) {
      const member = node?.members?.get(step);
      node = member?.node;
      if (member && member.offset !== ABSENT) found = stretch.start - stretch.column + member.offset;
    }
    return { offset: found, text, node };
  }

  #parse({ start, column, end }: Stretch): { text: string; root: Node | undefined } {
    const text = ' '.repeat(column) + this.document.text.slice(start, end);
    const root = attemptParse(text, buildTree);
    return { text, root: root instanceof ReadFault ? undefined : (root ?? undefined) };
  }
}
