import { codePointName } from '../object/show.js';
import { readBlockDocument } from './block-reader.js';
import { syntaxFault } from './read-fault.js';
import { buildContent, type Content } from './value-builder.js';

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const UNPRINTABLE = /[\x00-\x08\x0B\x0C\x0E-\x1F\x7F-\x84\x86-\x9F\uFFFE\uFFFF]/;

/** @throws ReadFault */
export function parseYaml(text: string): Content {
  // kubectl ends the last line, which a block scalar shows.
  const ended = text.endsWith('\n') ? text : `${text}\n`;
  const value = readBlockDocument(ended);
  if (value) return { value, duplicateKeys: [], size: ended.length };

  const unprintable = UNPRINTABLE.exec(text);
  if (unprintable) throw syntaxFault(describeUnprintable(unprintable[0]), unprintable.index);
  return buildContent(ended, 'yaml');
}

function describeUnprintable(character: string): string {
  if (character === '\0')
    return 'the text holds a zero byte: it is binary, or UTF-16 without a byte order mark; save it as UTF-8';
  const name = codePointName(character);
  return `the control character ${name} is not allowed in YAML; remove it, or write "\\u${name.slice(2)}" in double quotes`;
}
