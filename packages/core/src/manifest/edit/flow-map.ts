// Adds and removes the members of a map between braces, which may be JSON.
import { enclose, stringifyMembers } from '../../object/stringify.js';
import type { MemberChanges } from './block-map.js';
import type { Draft } from './draft.js';
import { erase } from './erase.js';
import type { MapLayout } from './layout.js';
import type { MapNode, Member } from './syntax-tree.js';

export function changeFlowMap(draft: Draft, map: MapNode, { removed, added }: MemberChanges, layout: MapLayout): void {
  const { margin, notation } = layout;
  const hasLastComma = map.members.at(-1)?.comma !== undefined;
  const lastKept = map.members.findLast((member) => !removed.has(member));
  for (const member of removed) removeMember(draft, member, lastKept !== undefined && member.start > lastKept.start);

  const additions = stringifyMembers(added, notation);
  const separator = margin === undefined ? notation.comma : ',\n';
  if (!lastKept) {
    const text = enclose('{}', additions, { ...notation, step: '' }).slice(1, -1);
    draft.insert(map.start + 1, draft.fitted(text, map.start, margin ?? ''));
    return;
  }
  const { comma, node } = lastKept;
  // A comma right after a colon would be part of the key.
  const newComma = node.start === node.end ? ' ' : '';
  const end = endWithComma(draft, lastKept);
  if (additions.length > 0 && margin !== undefined && draft.endsLine(end) && (comma ?? 0) < end) {
    if (comma === undefined) draft.insert(end, `${newComma},`);
    draft.addLines(end, margin, (additions.join(separator) + (hasLastComma ? ',' : '')).split('\n'));
    return;
  }
  if (comma !== undefined && !hasLastComma) draft.replace(comma, comma + 1);
  if (additions.length > 0)
    draft.insert(lastKept.end, draft.fitted(newComma + separator + additions.join(separator), end, margin ?? ''));
}

function removeMember(draft: Draft, member: Member, isAtEnd: boolean): void {
  const { comma, key, node } = member;
  const span = { start: member.start, end: endWithComma(draft, member) };
  if (comma !== undefined && comma >= span.end) draft.replace(comma, comma + 1);
  const startsLine = draft.indentationAt(span.start) !== undefined;
  const endsLine = draft.endsLine(span.end);
  if (!startsLine && (isAtEnd || endsLine)) span.start = draft.blanksBefore(span.start);
  else if (!endsLine) span.end = draft.blanksAfter(span.end);
  erase(draft, span, [key, node]);
}

/** A comma on a later line is left out. */
function endWithComma(draft: Draft, { end, comma }: Member): number {
  return comma === draft.blanksAfter(end) ? comma + 1 : end;
}
