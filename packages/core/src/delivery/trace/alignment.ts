// Gives a place only where what is written there agrees with what was really rendered.
import { isInside } from '../../manifest/offsets.js';
import { ITS_KEY, type Place, type Written } from '../../manifest/written.js';
import { type FieldPath, type PathSegment, stepOf } from '../../object/field-path.js';
import { isAbsent, isObject, type Json, valueAt } from '../../object/json.js';
import { textOf } from './editing.js';

/** Tells whether the renderer may have made the second text of the first. */
export type Rewriting = (written: string, rendered: string) => boolean;

const VARIABLE = /\$\{[^}]*\}+/;

/** A renderer may quote a number or drop a null, and a variable may have been filled in since. */
export function agrees(written: Json | undefined, rendered: Json | undefined, isRewritten?: Rewriting): boolean {
  if (isAbsent(written) || isAbsent(rendered)) return isAbsent(written) && isAbsent(rendered);
  if (Array.isArray(written))
    return (
      Array.isArray(rendered) &&
      written.length === rendered.length &&
      written.every((item, index) => agrees(item, rendered[index], isRewritten))
    );
  if (isObject(written))
    return (
      isObject(rendered) &&
      Object.keys({ ...written, ...rendered }).every((key) =>
        agrees(valueAt(written, key), valueAt(rendered, key), isRewritten),
      )
    );
  if (typeof rendered === 'object') return false;
  const [before, after] = [String(written), String(rendered)];
  return before === after || isRewritten?.(before, after) === true;
}

export const isFilledIn: Rewriting = (written, rendered) =>
  VARIABLE.test(written) && fits(written.split(VARIABLE), rendered);

/** Whether the text has these parts, in order, with anything between them. */
export function fits([first = '', ...rest]: readonly string[], text: string): boolean {
  const last = rest.pop();
  if (last === undefined) return first === text;
  let at = first.length;
  for (const part of rest) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}

export function childAt(parent: Json | undefined, segment: PathSegment): Json | undefined {
  const step = stepOf(segment);
  if (typeof step === 'number') return Array.isArray(parent) ? parent[step] : undefined;
  return isObject(parent) && Object.hasOwn(parent, step) ? parent[step] : undefined;
}

/** The part of `written` that gave the field. Undefined if it cannot have. */
export function verifiedPart(
  written: Written,
  rendered: Json | undefined,
  field: FieldPath,
  isRewritten?: Rewriting,
): Written | undefined {
  const [segment, ...rest] = field;
  const { value } = written;
  const isAlike = Array.isArray(rendered)
    ? Array.isArray(value)
    : isObject(rendered)
      ? isObject(value)
      : agrees(value, rendered, isRewritten);
  if (!isAlike) return undefined;
  if (segment === undefined || segment === ITS_KEY || isInside(segment)) return written.at(...field);
  const child = childAt(rendered, segment);
  if (child === undefined) {
    const [variable, ...more] = Object.keys(isObject(value) ? value : {}).filter((key) =>
      isFilledIn(key, String(stepOf(segment))),
    );
    if (variable !== undefined) return more.length === 0 ? written.at(variable, ...rest) : undefined;
    // What is written but not rendered was taken out somewhere else.
    return isAbsent(childAt(value, segment)) ? written.at(segment) : undefined;
  }
  const step =
    Array.isArray(value) && Array.isArray(rendered) ? indexOf(value, rendered, segment, isRewritten) : segment;
  if (step === undefined || childAt(value, step) === undefined) return undefined;
  return verifiedPart(written.at(step), child, rest, isRewritten);
}

/** An item may have moved, or have been changed in another of its fields. */
function indexOf(written: Json[], rendered: Json[], segment: PathSegment, isRewritten?: Rewriting): number | undefined {
  const index = Number(segment);
  const item = rendered[index];
  if (written.length === rendered.length && agrees(written[index], item, isRewritten)) return index;
  const name = textOf(valueAt(item, 'name'));
  const tests = [
    (one: Json): boolean => agrees(one, item, isRewritten),
    (one: Json): boolean => name !== '' && textOf(valueAt(one, 'name')) === name,
  ];
  const isLike = tests.find((test) => written.some(test));
  if (!isLike || written.filter(isLike).length > 1 || rendered.filter(isLike).length > 1) return undefined;
  return written.findIndex(isLike);
}

/** Undefined unless there is one, however often it is named. */
export function onlyPlace(places: readonly (Place | undefined)[]): Place | undefined {
  const [first] = places;
  const isSame = (place: Place | undefined): boolean =>
    place?.document.source === first?.document.source &&
    (place?.document.start ?? 0) + (place?.offset ?? 0) === (first?.document.start ?? 0) + (first?.offset ?? 0);
  return places.every(isSame) ? first : undefined;
}
