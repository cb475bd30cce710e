// Writes a new value in place of a scalar, an alias or an empty map.
import { isObject, type Json } from '../../object/json.js';
import { enclose, quoteString, stringify, stringifyMembers } from '../../object/stringify.js';
import { quoteInBlock, renderBlock } from '../render.js';
import type { Draft } from './draft.js';
import { erase, eraseProperty } from './erase.js';
import type { MapLayout } from './layout.js';
import type { SyntaxNode } from './syntax-tree.js';

export interface Replacement {
  value: Json;
  /** The name of an anchor to put on it. */
  anchor?: string;
  /** The name of an anchor whose map is merged in above the value's own keys. */
  merged?: string;
}

export function overwrite(draft: Draft, node: SyntaxNode, replacement: Replacement, layout: MapLayout): void {
  const { value, anchor, merged } = replacement;
  const { isFlow, margin, step, notation } = layout;
  const { start, end } = node;
  const merges = merged ? [`<<: *${merged}`] : [];
  if (node.tag) eraseProperty(draft, node.tag);

  const lines = isObject(value) && !isFlow ? [...merges, ...renderBlock(value, step)] : [];
  if (lines.length > 0 && margin !== undefined) {
    if (anchor) draft.replace(start, end, `&${anchor}`);
    else if (draft.indentationAt(start) !== undefined) erase(draft, node, [node]);
    else draft.replace(draft.blanksBefore(start), end, draft.text[end] === '#' ? ' ' : '');
    draft.addLines(end, margin + step, lines);
    return;
  }

  const written = isObject(value)
    ? enclose('{}', [...merges, ...stringifyMembers(value, notation)], notation)
    : writeLike(draft.text.charAt(start), value, layout);
  const gap = start === end || (draft.text[start - 1] === ':' && notation.colon !== ':') ? ' ' : '';
  const text = draft.fitted(gap + (anchor ? `&${anchor} ` : '') + written, end, margin ?? '');
  if (node.kind !== 'scalar' || !node.body) draft.replace(start, end, text);
  else {
    const header = /^[|>][-+\d]*/.exec(draft.text.slice(start, start + 3))?.[0] ?? '';
    draft.replace(start, start + header.length, draft.text[start + header.length] === '#' ? `${text} ` : text);
    draft.replace(node.body.start, draft.nextLine(end));
  }
}

/** A string keeps the quotes of the one that it replaces. */
function writeLike(firstCharacter: string, value: Json, { isFlow, notation }: MapLayout): string {
  if (typeof value !== 'string') return stringify(value, notation);
  if (firstCharacter === "'" && /^[ -~]*$/.test(value)) return `'${value.replaceAll("'", "''")}'`;
  if (firstCharacter === "'" || firstCharacter === '"') return quoteString(value);
  return isFlow ? notation.quote(value) : quoteInBlock(value);
}
