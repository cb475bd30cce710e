// The paths of fieldPath and selectableFields: `.spec.size` and `.labels['a.b']`.
import { show } from '../../../../object/show.js';
import { didYouMean } from '../../../../object/suggest.js';
import { propertyNamesOf, propertyOf, type Schema, valuesOf } from './nodes.js';

/** A quoted text, a delimiter, or what lies between delimiters. A quote that is not closed runs to the end. */
const TOKEN = /'.*?(?:(?<!\\)'|$)|[.[\]]|[^.[\]]+/gs;
const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  "'": "'",
  '\\': '\\',
};

/** `problem` follows the path in a sentence. */
export function followPath(
  path: string,
  root: Schema,
  { allowsBrackets }: { allowsBrackets: boolean },
): { schema: Schema } | { problem: string } {
  const names = namesIn(path, allowsBrackets);
  if (!names)
    return { problem: `is not a path such as ".a.b"${allowsBrackets ? ` or ".a['b.c']"` : ''}, with no index` };
  let schema = root;
  for (const name of names) {
    const isMap = !schema.properties && schema.additionalProperties !== undefined;
    const inner = isMap ? (valuesOf(schema) ?? {}) : propertyOf(schema, name);
    if (!inner) {
      const slip = didYouMean(name, propertyNamesOf(schema));
      return { problem: `names the field ${show(name)}, which the schema does not have there${slip}` };
    }
    schema = inner;
  }
  return { schema };
}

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
