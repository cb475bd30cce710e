// Adds and removes the members of a map in block style.
import type { JsonObject } from '../../object/json.js';
import { renderBlock } from '../render.js';
import type { Draft } from './draft.js';
import { erase } from './erase.js';
import type { MapLayout } from './layout.js';
import { childrenOf, type MapNode, type Member, type SyntaxNode } from './syntax-tree.js';

export interface MemberChanges {
  removed: ReadonlySet<Member>;
  /** New members go last, where no merge can overwrite them. */
  added: JsonObject;
}

export function changeBlockMap(draft: Draft, map: MapNode, { removed, added }: MemberChanges, layout: MapLayout): void {
  const { margin = '', step } = layout;
  const lines = renderBlock(added, step);
  if (lines.length === 0 && removed.size === map.members.length) lines.push('{}');

  let above: Member | undefined;
  for (const [index, member] of map.members.entries()) {
    if (!removed.has(member)) {
      above = member;
      continue;
    }
    erase(draft, member, [member.key, member.node]);
    const comesBeforeAdded = index === map.members.length - 1 && lines.length > 0;
    if (above && !comesBeforeAdded) closeScalar(draft, above.node, member, margin);
  }
  if (lines.length > 0) draft.addLines(endWithComments(draft, map.end, margin), margin, lines);
}

/** A comment that is indented further belongs to the member above it. */
function endWithComments(draft: Draft, end: number, margin: string): number {
  for (let last = end; ; ) {
    const line = draft.nextLine(last);
    const first = draft.blanksAfter(line);
    if (draft.text[first] !== '#' || first - line <= margin.length) return last;
    last = first;
  }
}

/** Keeps a block scalar from taking in the blank lines and the comment that followed a removed member. */
function closeScalar(draft: Draft, above: SyntaxNode, removed: Member, margin: string): void {
  let last = above;
  while ((last.kind === 'map' || last.kind === 'list') && !last.isFlow) last = childrenOf(last).at(-1) as SyntaxNode;
  if (last.kind !== 'scalar' || !last.body) return;
  const indent = Math.max(last.body.indent, margin.length + 1);
  for (let line = draft.nextLine(removed.end); draft.endsLine(line); line = draft.nextLine(line)) {
    const first = draft.blanksAfter(line);
    if (draft.text[first] === '#') {
      if (first - line >= indent) draft.replace(line, first, margin);
      return;
    }
    if (last.body.keepsBlankLines) draft.replace(line, draft.nextLine(line));
    else if (first - line > indent) draft.replace(line, first);
  }
}
