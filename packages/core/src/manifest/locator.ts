import { EVENT_ID, getScalarValue, SCALAR_STYLE } from 'js-yaml';
import { type FieldPath, stepOf } from '../object/field-path.js';
import { getOrCreate } from '../object/maps.js';
import { BlockOutline, type TextBlock } from './block-outline.js';
import { attemptParse, type Document } from './document.js';
import { buildTree, type Node } from './node-tree.js';
import { ReadFault } from './read-fault.js';
import { ABSENT } from './yaml-events.js';

type Step = string | number;

/** The part of the document that the parser must search, and the way from there. */
interface FieldSearch {
  block: TextBlock;
  steps: Step[];
  /** Where the nearest parent of the field that is known so far starts. */
  offset: number;
}

/** Finds fields in a document by reading it again, so that documents without findings never pay for positions. */
export class Locator {
  #outline: BlockOutline | null | undefined;
  readonly #whole: TextBlock;
  readonly #trees = new Map<TextBlock, { text: string; root: Node | undefined }>();

  constructor(readonly document: Document) {
    this.#whole = { start: 0, column: 0, end: document.end - document.start };
  }

  /** Where the field starts, or else its nearest parent, from the start of the document. Aliases lead to their anchors. */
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

  /** The value of a literal or folded block, and where its lines start in the document. */
  blockScalarAt(path: FieldPath): { value: string; start: number } | undefined {
    const search = this.#narrow(path);
    const { node, text } = this.#follow(search);
    if (node?.event.type !== EVENT_ID.SCALAR) return undefined;
    const { style, valueStart } = node.event;
    if (style !== SCALAR_STYLE.LITERAL_BLOCK && style !== SCALAR_STYLE.FOLDED_BLOCK) return undefined;
    return { value: getScalarValue(text, node.event), start: search.block.start - search.block.column + valueStart };
  }

  #narrow(path: FieldPath): FieldSearch & { isOver: boolean } {
    const steps = path.map(stepOf);
    let [block, offset, isOver] = [this.#whole, ABSENT, steps.length === 0];
    if (!isOver && this.#outline === undefined) this.#outline = BlockOutline.of(this.document.text);
    if (isOver || !this.#outline) return { block, steps, offset, isOver };
    let depth = 0;
    for (let members = this.#outline.members; members; members = this.#outline.membersOf(block)) {
      const member = members.get(steps[depth] as Step);
      isOver = !member;
      if (!member) break;
      block = member;
      depth++;
      const place = this.#outline.offsetOf(member);
      if (place === undefined) break;
      offset = place;
      isOver = depth === steps.length;
      if (isOver) break;
    }
    if (depth === 0) return { block, steps, offset, isOver };
    // To the parser, the block is a map or list of one member.
    const own = steps[depth - 1] as Step;
    return { block, steps: [typeof own === 'number' ? 0 : own, ...steps.slice(depth)], offset, isOver };
  }

  #follow({ block, steps, offset }: FieldSearch): { offset: number; text: string; node?: Node } {
    const { text, root } = getOrCreate(this.#trees, block, () => this.#parse(block));
    let [node, found] = [root, offset];
    for (const step of steps) {
      const member = node?.members?.get(step);
      node = member?.node;
      if (member && member.offset !== ABSENT) found = block.start - block.column + member.offset;
    }
    return { offset: found, text, node };
  }

  #parse({ start, column, end }: TextBlock): { text: string; root: Node | undefined } {
    const text = ' '.repeat(column) + this.document.text.slice(start, end);
    const root = attemptParse(text, buildTree);
    return { text, root: root instanceof ReadFault ? undefined : (root ?? undefined) };
  }
}
