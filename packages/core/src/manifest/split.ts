// Cuts a file into documents where kubectl does, which is before any YAML is parsed.
import { attemptParse, Document } from './document.js';
import { outlineJson, parseJson } from './json.js';
import { ReadFault, syntaxFault } from './read-fault.js';
import type { Source } from './source.js';

const BAD_SEPARATOR = 'a line that starts with "---" separates documents, and may hold nothing else but a comment';
const BAD_JSON =
  'this is not valid JSON, as the documents before it are; look for a comment, a last comma or a missing quote';
/** After this many JSON documents, kubectl no longer tries YAML. */
const JSON_FOR_CERTAIN = 2;

export function* splitDocuments(source: Source): Generator<Document> {
  const { text } = source;
  let start = 0;
  for (let count = 0; ; count++) {
    const opening = skipBlanks(text, start);
    if (opening === text.length) return;
    if (count > 0 && /^null(?![^\s{])/.test(text.slice(opening, opening + 5))) {
      start = opening + 'null'.length;
      continue;
    }
    if (text[opening] !== '{' && count < JSON_FOR_CERTAIN) break;

    const outline = outlineJson(text, opening);
    const parsed = attemptParse(text.slice(opening, outline.end), (json) => parseJson(json, outline));
    if (parsed) {
      yield new Document(source, opening, outline.end, parsed, true);
      start = outline.end;
      continue;
    }

    // Not JSON after all. kubectl stops here unless it is YAML; we go on, so that it hides no later document.
    const next = indexOrEnd(text, /\n(?=\{|---)/g, opening);
    const broken = new Document(source, opening, next);
    const asYaml = broken.peek();
    if (count < JSON_FOR_CERTAIN && (text[next + 1] !== '{' || !(asYaml instanceof ReadFault))) break;
    yield asYaml instanceof ReadFault ? broken : new Document(source, opening, next, syntaxFault(BAD_JSON, 0));
    start = next;
    if (text[next + 1] !== '{') break;
  }
  // YAML starts on the line after the JSON.
  yield* splitYaml(source, start > 0 ? indexOrEnd(text, /(?<=\n)|[^ \t\r\n]/g, start) : 0);
}

function* splitYaml(source: Source, from: number): Generator<Document> {
  const { text } = source;
  const lineAfter = (offset: number): number => text.indexOf('\n', offset) + 1 || text.length;
  const isWellFormed = (separator: number): boolean =>
    /^\s*(?:#|$)/.test(text.slice(separator + 3, lineAfter(separator)));
  for (let start = from; start < text.length; ) {
    // A separator with nothing before it stays in the document, for the YAML parser to judge.
    const isBadAtOnce = text.startsWith('---', start) && !isWellFormed(start);
    const separator = isBadAtOnce ? start : text.indexOf('\n---', start) + 1 || text.length;
    if (separator > start) yield new Document(source, start, separator);
    start = lineAfter(separator);
    if (!isWellFormed(separator)) yield new Document(source, separator, start, syntaxFault(BAD_SEPARATOR, 0));
  }
}

function skipBlanks(text: string, from: number): number {
  return indexOrEnd(text, /[^ \t\r\n]/g, from);
}

function indexOrEnd(text: string, pattern: RegExp, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}
