// A renderer that fails has made no objects, so nothing tells which parts of its input are secret.
import { HIDDEN } from './conceal.js';

/** Where Helm, Kustomize and their parsers quote a value, any of which may be a password. */
const QUOTED_INPUT = [
  /(?<=\banchor )'.*?'(?= referenced| value contains itself)/g,
  /(?<=\bcannot (?:decode|unmarshal) !\S+ )`.*`(?= as a | into )/g,
  /(?<=\b(?:invalid map key|unsupported map key of type): ).*/g,
  /(?<=\bliteral sources )\[.*\](?=: )/g,
  /(?<=\binvalid literal source ).*(?=, expected key=value)/g,
  /(?<=\binvalid utf8 bytes).*/g,
  /(?<=: )"(?:[^"\\]|\\.)*"(?= is not a valid key name)/g,
  /(?<=\brange can't iterate over ).*/g,
  /(?<=\bat '[^']*': )'(?:[^'\\]|\\.)*'(?= does not match pattern| is not valid )/g,
  /(?<=\bmap)\[.*\]/g,
];
/** Kustomize quotes the whole of a patch that it cannot use. */
const SECRET_DATA =
  /(?<=\bSecret\b.*)(?:\b|\\n)(?:stringData|data)\\?"?:.*|\bstringData\\?"?:.*|\/(?:stringData|data)\b(?=.*\bSecret\b).*/s;

export function concealComplaint(complaint: string): string {
  const text = complaint.replace(SECRET_DATA, '(the rest may hold a Secret)');
  return QUOTED_INPUT.reduce((rest, quoted) => rest.replace(quoted, HIDDEN), text);
}
