import { canonicalJson, isObject, type Json, type JsonObject } from '../../object/json.js';
import type { Replacement } from './overwrite.js';
import { type AliasNode, childrenOf, type SyntaxNode } from './syntax-tree.js';

/** What each anchor stands for once the edits above it are made, and so what becomes of its aliases. */
export class AnchorLedger {
  /** The new value of each anchor that changed, or undefined if the anchor is gone. */
  readonly #changed = new Map<SyntaxNode, Json | undefined>();
  readonly #uses = new Map<SyntaxNode, { kept: number; restored: number }>();

  /** @param moved the nodes whose anchors go to their first alias */
  constructor(readonly moved: ReadonlySet<SyntaxNode>) {}

  get hasChanges(): boolean {
    return this.#changed.size > 0;
  }

  /** Notes the value of the node's anchor, which is undefined if the anchor is taken off. */
  set(node: SyntaxNode, value: Json | undefined): void {
    if (node.anchor && value !== node.value) this.#changed.set(node, value);
  }

  forgetAllIn(node: SyntaxNode): void {
    this.set(node, undefined);
    for (const child of childrenOf(node)) this.forgetAllIn(child);
  }

  valueOf({ target }: AliasNode): Json | undefined {
    return this.#changed.has(target) ? this.#changed.get(target) : target.value;
  }

  /** What to write so that the alias's place has the wanted value. Undefined if the alias can stay. */
  replacementFor(alias: AliasNode, wanted: Json): Replacement | undefined {
    const { target, name } = alias;
    const present = this.valueOf(alias);
    const uses = this.#uses.get(target) ?? { kept: 0, restored: 0 };
    this.#uses.set(target, uses);
    if (isSame(present, wanted)) {
      uses.kept++;
      return undefined;
    }
    if (isSame(target.value, wanted)) {
      uses.restored++;
      if (!this.moved.has(target)) return { value: wanted };
      this.#changed.delete(target);
      return { value: wanted, anchor: name };
    }
    if (!isObject(present) || !isObject(wanted) || Object.keys(present).some((key) => !Object.hasOwn(wanted, key)))
      return { value: wanted };
    uses.kept++;
    return { value: differences(present, wanted), merged: name };
  }

  /** The nodes with two or more aliases that all want the old value. Moved to the first alias, the anchor serves the rest. */
  anchorsToMove(): Set<SyntaxNode> {
    return new Set(
      [...this.#uses].filter(([, { kept, restored }]) => kept === 0 && restored > 1).map(([node]) => node),
    );
  }
}

export function isSame(a: Json | undefined, b: Json | undefined): boolean {
  return a === b || (typeof a === 'object' && typeof b === 'object' && canonicalJson(a) === canonicalJson(b));
}

/** The members of `wanted` that `present` lacks, or has with another value. */
export function differences(present: JsonObject, wanted: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(wanted).filter(([key, value]) => !Object.hasOwn(present, key) || !isSame(present[key], value)),
  );
}
