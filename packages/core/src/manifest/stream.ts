// Joins documents of any files into one YAML stream.
import type { JsonObject } from '../object/json.js';
import type { Document } from './document.js';
import { renderBlock } from './render.js';

/** The text of a document with the "---" line above it, which may have a comment, if its file has one there. */
export function streamPart(document: Document, value: () => JsonObject): string {
  // JSON has escapes and characters that kubectl's YAML does not take.
  if (document.isJson) return `${renderBlock(value()).join('\n')}\n`;
  const { source, start } = document;
  const above = start > 1 ? source.text.slice(source.text.lastIndexOf('\n', start - 2) + 1, start) : '';
  // First in a stream, "---#" would be text.
  const separator = above.startsWith('---') ? above.replace(/^---(?![ \t\r\n])/, '--- ') : '';
  const text = separator + document.text;
  return text.endsWith('\n') ? text : `${text}\n`;
}

export function joinStream(parts: readonly string[]): string {
  // kubectl takes a stream that starts with a brace for JSON.
  const needsSeparator = (part: string, index: number): boolean =>
    index > 0 ? !/^---\s/.test(part) : /^\s*\{/.test(part);
  return parts.map((part, index) => (needsSeparator(part, index) ? `---\n${part}` : part)).join('');
}

export function renderStream(objects: readonly JsonObject[]): string {
  return joinStream(objects.map((object) => `${renderBlock(object, '  ', { literals: true }).join('\n')}\n`));
}
