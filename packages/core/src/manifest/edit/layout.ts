// How a map is laid out, so that what is added to it looks like what is there.
import { type Notation, quoteString } from '../../object/stringify.js';
import { FLOW_YAML } from '../render.js';
import type { Draft } from './draft.js';
import type { ListNode, MapNode } from './syntax-tree.js';

export interface MapLayout {
  isFlow: boolean;
  /** The blanks before each member. Undefined if the members share a line. */
  margin: string | undefined;
  /** One level of indentation. */
  step: string;
  /** How to write what goes between brackets. */
  notation: Notation;
}

export const OUTERMOST: MapLayout = { isFlow: false, margin: undefined, step: '  ', notation: FLOW_YAML };

export function layoutOf(draft: Draft, node: MapNode | ListNode, outer: MapLayout): MapLayout {
  if (node.kind === 'list') {
    // A list's items stand after a dash, so they do not tell how far maps are indented.
    return { ...outer, isFlow: node.isFlow, margin: undefined, notation: { ...outer.notation, step: '' } };
  }
  return node.isFlow ? flowLayout(draft, node, outer) : blockLayout(draft, node, outer);
}

function blockLayout(draft: Draft, { start, members }: MapNode, outer: MapLayout): MapLayout {
  const margin = draft.marginAt(start);
  const inner = members.find(({ node }) => node.kind === 'map' && !node.isFlow)?.node;
  const step = stepBetween(outer.margin, margin) || stepBetween(margin, inner && draft.marginAt(inner.start));
  return { isFlow: false, margin, step: step || outer.step, notation: FLOW_YAML };
}

function flowLayout(draft: Draft, { members }: MapNode, outer: MapLayout): MapLayout {
  const last = members.at(-1);
  if (!last) return { ...outer, isFlow: true, margin: undefined };
  const { text } = draft;
  const margin = draft.indentationAt(last.start);
  const step = stepBetween(outer.margin, margin) || outer.step;
  const isJson = text[last.key.start] === '"';
  const written = text.slice(last.key.end, last.node.start);
  const colon = isJson && /^ ?: ?$/.test(written) ? written : ': ';
  const quote = isJson ? quoteString : FLOW_YAML.quote;
  const notation = { quote, colon, comma: colon === ':' ? ',' : ', ', step: margin === undefined ? '' : step };
  return { isFlow: true, margin, step, notation };
}

function stepBetween(outer: string | undefined, inner: string | undefined): string {
  return outer !== undefined && inner?.startsWith(outer) ? inner.slice(outer.length) : '';
}
