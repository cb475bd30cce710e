import type { Json } from '../object/json.js';
import { MIB } from '../object/sizes.js';
import { LIMITS } from './limits.js';
import { nestingFault, ReadFault, syntaxFault } from './read-fault.js';

/** How much a value holds once its aliases are expanded. They never are: an alias shares its anchor's value. */
export interface Bulk {
  nodes: number;
  characters: number;
  height: number;
}

export interface Anchor extends Bulk {
  /** Undefined while the anchored node is still being read. */
  value: Json | undefined;
}

/** The anchors of one document, and the account of what their aliases add to it. */
export class Anchors {
  readonly #byName = new Map<string, Anchor>();
  addedNodes = 0;
  addedCharacters = 0;

  open(name: string): Anchor {
    const anchor = { value: undefined, nodes: 0, characters: 0, height: 0 };
    this.#byName.set(name, anchor);
    return anchor;
  }

  /** @throws ReadFault */
  use(name: string, at: { offset: number; depth: number; nodesRead: number }): Bulk & { value: Json } {
    const anchor = this.#byName.get(name);
    if (!anchor) {
      throw syntaxFault(
        'this alias has no anchor earlier in the same document; quote a value that starts with "*"',
        at.offset,
      );
    }
    const { value, nodes, characters, height } = anchor;
    if (value === undefined) throw syntaxFault('this alias is inside its own anchor', at.offset);
    if (at.depth + height > LIMITS.nesting) throw nestingFault(at.offset);

    this.addedNodes += nodes;
    this.addedCharacters += characters;
    if (this.addedCharacters > LIMITS.aliasCharacters) {
      throw new ReadFault(
        'limit',
        `aliases expand to more than the limit of ${LIMITS.aliasCharacters / MIB} MiB`,
        at.offset,
      );
    }
    const total = at.nodesRead + this.addedNodes;
    if (total > 1000 && this.addedNodes / total > allowedShare(total)) {
      throw new ReadFault(
        'limit',
        `aliases expand to ${this.addedNodes} of ${total} values, which is past kubectl's limit`,
        at.offset,
      );
    }
    return { value, nodes, characters, height };
  }
}

/** kubectl lets aliases make up 99% of a document of up to 400,000 values, falling to 10% at four million. */
function allowedShare(total: number): number {
  const progress = Math.min(1, Math.max(0, (total - 400_000) / 3_600_000));
  return 0.99 - 0.89 * progress;
}
