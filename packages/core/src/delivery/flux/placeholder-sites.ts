// From a placeholder in Kustomize's output to the line where it is written.
import { attemptParse } from '../../manifest/document.js';
import { ReadFault } from '../../manifest/read-fault.js';
import { withSplices } from '../../manifest/splice.js';
import type { Place } from '../../manifest/written.js';
import { parseYaml } from '../../manifest/yaml.js';
import type { FieldPath } from '../../object/field-path.js';
import { isObject, type Json } from '../../object/json.js';
import type { Declared } from '../declared.js';

/** A character for private use stands on each side of an offset. */
const MARK = /\uE000(\d+)\uE000/g;
const OPENING = /^\$\{\w*\S?/;

export interface Site {
  field: FieldPath;
  place: Place | undefined;
}

/** @param starts are offsets in the text of the object's file, which holds no other */
export function sitesOf(declared: Declared, starts: readonly number[]): Map<number, Site> {
  const { text } = declared.file.source;
  const marks = [...new Set(starts)]
    .sort((a, b) => a - b)
    .map((start) => ({ start, end: start, text: `\uE000${start}\uE000` }));
  const content = attemptParse(withSplices(text, marks), parseYaml);
  const sites = new Map<number, Site>();
  for (const [field, marked] of content instanceof ReadFault ? [] : textsIn(content.value, [])) {
    for (const { 0: mark, 1: start, index } of marked.matchAll(MARK)) {
      const [before, after] = [unmarked(marked.slice(0, index)), unmarked(marked.slice(index + mark.length))];
      const place = declared.written.placeOf(field);
      sites.set(Number(start), { field, place: place && narrowed(place, before, OPENING.exec(after)?.[0] ?? '${') });
    }
  }
  return sites;
}

function unmarked(text: string): string {
  return text.replace(MARK, '');
}

/** The keys and the strings, with their fields. */
function textsIn(value: Json | undefined, field: FieldPath): [FieldPath, string][] {
  if (typeof value === 'string') return [[field, value]];
  if (Array.isArray(value)) return value.flatMap((item, index) => textsIn(item, [...field, index]));
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, member]) =>
    [key, member].flatMap((part) => textsIn(part, [...field, unmarked(key)])),
  );
}

/** In a text of many lines, the placeholder is the one that as many like it come before. */
function narrowed({ document, offset }: Place, before: string, opening: string): Place {
  const pieces = document.text.slice(offset).split(opening);
  const count = before.split(opening).length;
  const skipped = pieces.slice(0, count).join(opening);
  const inkOf = (text: string): string => text.replace(/\s+/g, '');
  const isThere = pieces.length > count && inkOf(skipped).endsWith(inkOf(before));
  return { document, offset: isThere ? offset + skipped.length : offset };
}
