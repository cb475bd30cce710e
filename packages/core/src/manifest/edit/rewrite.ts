// Finds the least change to a document's text that gives it another value.
import { isObject, type Json, type JsonObject, setOwn } from '../../object/json.js';
import type { Splice } from '../splice.js';
import { merge } from '../value-builder.js';
import { AnchorLedger, differences, isSame } from './anchor-ledger.js';
import { changeBlockMap } from './block-map.js';
import { Draft } from './draft.js';
import { eraseProperty } from './erase.js';
import { changeFlowMap } from './flow-map.js';
import { layoutOf, type MapLayout, OUTERMOST } from './layout.js';
import { overwrite } from './overwrite.js';
import { type MapNode, type Member, readSyntaxTree, type SyntaxNode } from './syntax-tree.js';

/**
 * @param edit must share with its argument whatever it does not change. It may set and remove the keys of maps, but
 * not change the length of a list, or put something else in place of a list or of a map that has members.
 * @throws ReadFault
 */
export function planRewrite(text: string, edit: (value: Json) => Json): Splice[] {
  const root = readSyntaxTree(new Draft(text), text);
  const wanted = edit(root.value);
  const rewrite = (movedAnchors: ReadonlySet<SyntaxNode>): Rewriter => {
    const rewriter = new Rewriter(new Draft(text), new AnchorLedger(movedAnchors));
    rewriter.visit(root, wanted, OUTERMOST);
    return rewriter;
  };
  // Whether an anchor should move shows only after the last of its aliases.
  const first = rewrite(new Set());
  const toMove = first.anchors.anchorsToMove();
  return (toMove.size > 0 ? rewrite(toMove) : first).draft.finish();
}

/** Goes through the nodes in the order of the text, so that an anchor is settled before its aliases. */
class Rewriter {
  constructor(
    readonly draft: Draft,
    readonly anchors: AnchorLedger,
  ) {}

  visit(node: SyntaxNode, wanted: Json, outer: MapLayout): void {
    const { draft, anchors } = this;
    if (wanted === node.value && !(node.holdsAlias && anchors.hasChanges)) return;
    const isMoved = anchors.moved.has(node);
    anchors.set(node, isMoved ? undefined : wanted);
    if (isMoved && node.anchor) eraseProperty(draft, node.anchor);

    if (node.kind === 'alias') {
      const replacement = anchors.replacementFor(node, wanted);
      if (replacement) overwrite(draft, node, replacement, outer);
    } else if (node.kind === 'list' && Array.isArray(wanted)) {
      const layout = layoutOf(draft, node, outer);
      for (const [index, item] of node.items.entries()) this.visit(item, wanted[index] ?? null, layout);
    } else if (node.kind === 'map' && isObject(wanted) && !/^\{\s*\}$/.test(draft.text.slice(node.start, node.end)))
      this.#visitMap(node, wanted, layoutOf(draft, node, outer));
    else if (!isSame(node.value, wanted)) overwrite(draft, node, { value: wanted }, outer);
  }

  #visitMap(map: MapNode, wanted: JsonObject, layout: MapLayout): void {
    const deciders = decidersOf(map);
    const removed = new Set<Member>();
    const result: JsonObject = {};
    for (const member of map.members) {
      const { name, key, node } = member;
      if (name === undefined) {
        merge(result, this.#visitMerged(node, wanted, result, layout), member.start);
        continue;
      }
      const decider = deciders.get(name);
      const value = Object.hasOwn(wanted, name) ? wanted[name] : undefined;
      // These cannot take a new value where they stand. A map that a merge overwrites stays, with the user's text in it.
      const isStuck = (decider?.name === undefined && node.kind !== 'map') || !member.hasColon;
      if (value === undefined || (isStuck && value !== map.value[name])) {
        removed.add(member);
        for (const part of [key, node]) this.anchors.forgetAllIn(part);
        continue;
      }
      const own = decider === member ? value : node.value;
      this.visit(key, key.value, layout);
      this.visit(node, own, layout);
      setOwn(result, name, own);
    }
    const added = differences(result, wanted);
    if (removed.size > 0 || Object.keys(added).length > 0)
      (map.isFlow ? changeFlowMap : changeBlockMap)(this.draft, map, { removed, added }, layout);
  }

  /** Gives what the merge brings in afterwards. That may lack keys or have wrong values, which later keys make good. */
  #visitMerged(node: SyntaxNode, wanted: JsonObject, above: JsonObject, layout: MapLayout): Json {
    if (node.kind === 'list') {
      const inner = layoutOf(this.draft, node, layout);
      const maps = node.items.map((item) => this.#visitMerged(item, wanted, above, inner));
      this.anchors.set(node, maps);
      return maps;
    }
    const old = node.value;
    const present = node.kind === 'alias' ? this.anchors.valueOf(node) : undefined;
    const isHarmless = (key: string): boolean =>
      Object.hasOwn(wanted, key) && (!Object.hasOwn(above, key) || Object.hasOwn(old as JsonObject, key));
    const value = isObject(present) && Object.keys(present).every(isHarmless) ? present : within(old, wanted);
    this.visit(node, value, layout);
    return value;
  }
}

/** The member that gives each key its value: the last that has it, or that merges it in. */
function decidersOf({ members }: MapNode): Map<string, Member> {
  const deciders = new Map<string, Member>();
  for (const member of members) {
    const { name, node } = member;
    const names = name === undefined ? [node.value].flat().flatMap((map) => Object.keys(map ?? {})) : [name];
    for (const key of names) deciders.set(key, member);
  }
  return deciders;
}

/** The merged value, less the keys that are not wanted. */
function within(merged: Json, wanted: JsonObject): Json {
  if (Array.isArray(merged)) return merged.map((map) => within(map, wanted));
  const members = Object.entries(merged ?? {});
  const kept = members.filter(([key]) => Object.hasOwn(wanted, key));
  return kept.length === members.length ? merged : Object.fromEntries(kept);
}
