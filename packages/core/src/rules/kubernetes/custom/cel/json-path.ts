// The syntax of the paths in a CRD's fieldPath and selectableFields: `.spec.size` and `.labels['a.b']`.

import { CONTROL_ESCAPES } from '../../../../object/go-escapes.js';

/** A quoted text, a delimiter, or what lies between delimiters. A quote that is not closed runs to the end. */
const TOKEN = /'.*?(?:(?<!\\)'|$)|[.[\]]|[^.[\]]+/gs;
const ESCAPES: Readonly<Record<string, string>> = { ...CONTROL_ESCAPES, "'": "'", '\\': '\\' };

export function namesIn(path: string, allowsBrackets: boolean): string[] | undefined {
  const tokens = path.match(TOKEN) ?? [];
  const names: string[] = [];
  for (let index = 0; index < tokens.length; ) {
    const [opening, text] = [tokens[index++], tokens[index++]];
    const isBracketed = allowsBrackets && opening === '[' && tokens[index++] === ']';
    const name = isBracketed ? unquote(text ?? '') : opening === '.' ? text : undefined;
    if (name === undefined) return undefined;
    names.push(name);
  }
  return names;
}

function unquote(text: string): string | undefined {
  if (!/^'.*'$/s.test(text)) return undefined;
  let isSound = true;
  const name = text.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => {
    isSound &&= letter in ESCAPES;
    return ESCAPES[letter] ?? '';
  });
  return isSound ? name : undefined;
}
