// Flux reads a document before it fills it in, so it sees no comment, and no escape of a quoted string.
import { isObject, type Json } from '../object/json.js';
import { attemptParse, type Document } from './document.js';
import { type Filling, splicesFor, type Variables } from './placeholders.js';
import { ReadFault } from './read-fault.js';
import { hasApiVersionLine, reasonToSkip } from './recognize.js';
import { withSplices } from './splice.js';
import { parseYaml } from './yaml.js';

/** Characters for private use, which stand for a placeholder's braces while the document is read. */
const [OPEN, CLOSE] = ['\uE000', '\uE001'];
const MARKED = new RegExp(`${OPEN}(\\d+)_([^${OPEN}${CLOSE}]*)${CLOSE}`, 'g');

/** Offsets count from the start of the document. Only a manifest's own placeholders have a `problem`. */
export function fillingsOf(document: Document, variables: Variables, named: boolean): Filling[] {
  const { text } = document;
  const fillings = splicesFor(text, variables);
  const insideOf = ({ start, end }: Filling): string => text.slice(start + '${'.length, end - '}'.length);
  const isInDoubt = (one: Filling): boolean => one.problem !== undefined || /[\\\r\n]/.test(insideOf(one));
  if (!fillings.some(isInDoubt)) return fillings;

  const marked = fillings.map((one, index) =>
    isInDoubt(one) ? { ...one, text: `${OPEN}${index}_${insideOf(one)}${CLOSE}` } : one,
  );
  const content = attemptParse(withSplices(text, marked), parseYaml);
  const isBroken = content instanceof ReadFault;
  const isManifest =
    named || (isBroken ? hasApiVersionLine(text) : !reasonToSkip(content.value, document, () => false));
  if (!isManifest) return fillings.filter((one) => !isInDoubt(one));
  const found = isBroken ? [] : stringsIn(content.value).flatMap((string) => [...string.matchAll(MARKED)]);
  const asRead = new Map(found.map(([, index, inside = '']) => [Number(index), inside]));

  return fillings.flatMap((one, index): Filling | Filling[] => {
    const [written, read] = [insideOf(one), asRead.get(index)];
    if (one.problem !== undefined) return isBroken || read !== undefined ? one : [];
    // A forgotten "}" would swallow the fields up to the next one.
    if (/[\r\n]/.test(written)) return read === undefined ? { ...one, problem: 'expected "}" in the same value' } : one;
    return read === undefined || read === written ? one : { ...one, text: fillQuoted(read, variables) ?? one.text };
  });
}

/** Fills in a placeholder between double quotes, as in JSON, where `\\/` is the `\/` that Flux sees. */
function fillQuoted(inside: string, variables: Variables): string | undefined {
  const placeholder = `\${${inside}}`;
  const [filling] = splicesFor(placeholder, variables);
  return filling?.end === placeholder.length ? JSON.stringify(filling.text).slice(1, -1) : undefined;
}

function stringsIn(value: Json | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap(stringsIn);
  if (isObject(value)) return Object.entries(value).flatMap(([key, item]) => [key, ...stringsIn(item)]);
  return typeof value === 'string' ? [value] : [];
}
