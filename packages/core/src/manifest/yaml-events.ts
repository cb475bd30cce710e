// js-yaml's parser, patched to the dialect that kubectl reads (patches/).
import { type Event, getScalarValue, parseEvents, SCALAR_STYLE, type ScalarEvent, YAMLException } from 'js-yaml';
import { LIMITS } from './limits.js';
import { nestingFault, syntaxFault, TOO_MANY_NODES } from './read-fault.js';
import { keyText, resolvePlain, resolveTagged, type Scalar } from './scalars.js';
import { explainSyntaxError } from './syntax-messages.js';

export const ABSENT = -1;

/** Line breaks in YAML 1.1, though editors show none. They come with pasted text. */
const HIDDEN_BREAKS = /[\u0085\u2028\u2029]/g;

/** The text as the parser sees it, at the same offsets. */
export function withPlainBreaks(text: string): string {
  return text.replace(HIDDEN_BREAKS, '\n');
}

/** @throws ReadFault */
export function readEvents(text: string): Event[] {
  try {
    // The parser counts the scalar in the innermost collection, and its try at reading that as a key.
    return parseEvents(withPlainBreaks(text), {
      maxDepth: LIMITS.nesting + 2,
      maxEvents: LIMITS.documentNodes,
    });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const { reason } = error;
    const offset = Math.min(error.mark?.position ?? 0, text.trimEnd().length);
    if (reason.includes('maxDepth')) throw nestingFault(offset);
    if (reason.includes('maxEvents')) throw TOO_MANY_NODES;
    throw syntaxFault(explainSyntaxError(reason, text, offset), offset);
  }
}

/** Where the node's text starts, its quote included. ABSENT for an empty scalar. */
export function startOf(event: Event): number {
  if ('start' in event) return event.start;
  if (!('valueStart' in event)) return 'anchorStart' in event ? event.anchorStart - 1 : ABSENT;
  const isQuoted = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
  return isQuoted ? event.valueStart - 1 : event.valueStart;
}

/** @throws ReadFault */
export function scalarOf(text: string, event: ScalarEvent): Scalar {
  const content = getScalarValue(text, event);
  if (event.tagStart === ABSENT) return event.style === SCALAR_STYLE.PLAIN ? resolvePlain(content) : content;
  const value = resolveTagged(text.slice(event.tagStart, event.tagEnd), content);
  if (value === undefined) throw syntaxFault('the value is not of the type that its tag names', event.tagStart);
  return value;
}

/** Undefined for a null key. */
export function keyOf(text: string, event: ScalarEvent): string | undefined {
  const value = scalarOf(text, event);
  return typeof value === 'string' ? value : keyText(value, getScalarValue(text, event));
}

export function isMergeKey(text: string, event: Event, key: string | undefined): boolean {
  if (key !== '<<' || !('valueStart' in event)) return false;
  return event.tagStart === ABSENT
    ? event.style === SCALAR_STYLE.PLAIN
    : text.slice(event.tagStart, event.tagEnd) === '!!merge';
}
