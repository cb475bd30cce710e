// The YAML parser's errors, in a user's words. None quotes the text, which may be a Secret's.
import { codePointName } from '../object/show.js';

const HINT_REACH = 80;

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
  [/directive/, 'kubectl reads no directive such as %YAML; remove the line'],
  // These reasons quote the text.
  [/tag/, 'a value that starts with "!" must be quoted, unless it is a well-formed tag'],
];

/** What people paste into a manifest. The parser stumbles on it or just after it, for some other reason. */
const FOREIGN_LINES: [line: RegExp, message: string][] = [
  [/^```/m, 'a Markdown code fence is no part of YAML; remove the line'],
  [/^(?:<{7} |={7}$|>{7} )/m, 'the marker of a merge conflict is left here; resolve the conflict'],
  [/^\/[/*]/m, 'neither YAML nor JSON has comments that start with "//" or "/*"; remove the comment'],
];

export function explainSyntaxError(reason: string, text: string, offset: number): string {
  const lineAfter = text.indexOf('\n', offset) + 1 || text.length;
  const nearby = text.slice(text.lastIndexOf('\n', offset - HINT_REACH) + 1, lineAfter);
  const explanation =
    FOREIGN_LINES.find(([line]) => line.test(nearby)) ?? EXPLANATIONS.find(([pattern]) => pattern.test(reason));
  const invisible = /[\u0085\u00A0\u2028\u2029\uFEFF]/.exec(nearby)?.[0];
  const hint = invisible
    ? ` (the invisible character ${codePointName(invisible)} stands near, and may be the cause)`
    : '';
  return (explanation?.[1] ?? reason) + hint;
}
