// Takes text out of a document, and leaves the comments that stood in it.
import type { Draft } from './draft.js';
import { childrenOf, type Span, type SyntaxNode } from './syntax-tree.js';

/**
 * Lines that this leaves empty go too.
 * @param nodes those in the span, whose text may hold a "#" that starts no comment
 */
export function erase(draft: Draft, { start, end }: Span, nodes: readonly SyntaxNode[]): void {
  const takesLines = draft.indentationAt(start) !== undefined && draft.endsLine(end);
  const stop = takesLines ? draft.nextLine(end) : end;
  const comments = commentsIn(draft, { start, end: stop }, nodes);
  const margin = comments.length > 0 ? draft.marginAt(start) : '';
  let at = takesLines ? draft.lineStart(start) : start;
  for (const comment of comments) {
    if (draft.indentationAt(comment) !== undefined && draft.lineStart(at) === at)
      draft.replace(at, draft.lineStart(comment));
    else if (draft.lineStart(at) === at) draft.replace(at, comment, margin);
    else draft.replace(at, comment, draft.blanksBefore(at) < at ? '' : ' ');
    at = draft.nextLine(comment);
  }
  if (takesLines || comments.length === 0) draft.replace(at, stop);
  else if (at <= stop) draft.replace(at, stop, margin);
}

/** An anchor or a tag, without shifting the value that follows it. */
export function eraseProperty(draft: Draft, { start, end }: Span): void {
  if (draft.endsLine(end)) draft.replace(draft.blanksBefore(start), end);
  else draft.replace(start, draft.blanksAfter(end));
}

function commentsIn(draft: Draft, { start, end }: Span, nodes: readonly SyntaxNode[]): number[] {
  const comments: number[] = [];
  let at = start;
  for (const content of [...nodes.flatMap(contentOf), { start: end, end }]) {
    for (; at < content.start; at++) {
      if (draft.text[at] !== '#') continue;
      comments.push(at);
      at = draft.lineEnd(at);
    }
    at = Math.max(at, content.end);
  }
  return comments;
}

function contentOf(node: SyntaxNode): Span[] {
  const own = node.kind === 'scalar' ? [{ start: node.body?.start ?? node.start, end: node.end }] : [];
  return [...(node.tag ? [node.tag] : []), ...own, ...childrenOf(node).flatMap(contentOf)];
}
