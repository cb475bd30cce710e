// js-yaml's parser, patched to the dialect that kubectl reads (patches/), with its errors in a user's words.
import { type Event, getScalarValue, parseEvents, SCALAR_STYLE, type ScalarEvent, YAMLException } from 'js-yaml';
import { codePointName } from '../wording/show.js';
import { LIMITS } from './limits.js';
import { nestingFault, ReadFault, syntaxFault } from './read-fault.js';
import { keyText, resolvePlain, resolveTagged, type Scalar } from './scalars.js';

export const ABSENT = -1;

/** Line breaks in YAML 1.1, though editors show none. They come with pasted text. */
const HIDDEN_BREAKS = /[\u0085\u2028\u2029]/g;
const HINT_REACH = 200;

const EXPLANATIONS: [reason: RegExp, message: string][] = [
  [/^tab characters/, 'a tab indents this line; YAML takes only spaces there, even on a blank or comment line'],
  [
    /^bad indentation/,
    'this does not line up with the entries above it; check the indentation, and quote any value that holds ": " or starts with a symbol',
  ],
  [
    /^can not read a block mapping entry|^expected ':'|^a whitespace character/,
    'expected "key: value"; a colon, or the space after it, is missing here or just above',
  ],
  [/within a (single|double) quoted/, 'a quote is opened and never closed'],
  [/within a flow collection/, 'a "[" or "{" is opened and never closed'],
  [
    /^missed comma/,
    'expected a comma or the closing bracket; inside brackets, quote any value that holds one of ? [ ] { }',
  ],
  [/^stray text/, 'this belongs to nothing above it; check its indentation, and look for a stray bracket or comma'],
  [/^document end marker/, 'a "..." line ends a document, but none has begun; remove it'],
  [/^unknown escape/, 'this backslash starts no known escape; double it, or use single quotes'],
  [
    /anchor|alias/,
    'a value that starts with "&" or "*" must be quoted, unless it is an anchor or alias named with letters, digits, "-" and "_"',
  ],
  [/^directives end mark|directive/, 'kubectl reads no directive such as %YAML; remove the line'],
  // These reasons quote the text.
  [/tag/, 'a value that starts with "!" must be quoted, unless it is a well-formed tag'],
];

/** @throws ReadFault */
export function readEvents(text: string): Event[] {
  try {
    // The parser counts the scalar in the innermost collection, and its try at reading that as a key.
    return parseEvents(text.replace(HIDDEN_BREAKS, '\n'), {
      maxDepth: LIMITS.nesting + 2,
      maxEvents: LIMITS.documentNodes,
    });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const { reason } = error;
    const offset = Math.min(error.mark?.position ?? 0, text.trimEnd().length);
    if (reason.includes('maxDepth')) throw nestingFault(offset);
    if (reason.includes('maxEvents')) {
      throw new ReadFault(
        'limit',
        `the document has more than the limit of ${LIMITS.documentNodes} keys and values`,
        0,
      );
    }
    const message = EXPLANATIONS.find(([pattern]) => pattern.test(reason))?.[1] ?? reason;
    throw syntaxFault(message + hintAtInvisible(text, offset), offset);
  }
}

function hintAtInvisible(text: string, offset: number): string {
  const nearby = text.slice(Math.max(0, offset - HINT_REACH), offset + 1);
  const character = /[\u0085\u00A0\u2028\u2029\uFEFF]/.exec(nearby)?.[0];
  return character ? ` (the invisible character ${codePointName(character)} stands near, and may be the cause)` : '';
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
