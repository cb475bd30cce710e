// Tells which of a chart's equal values gave a field, where the templates cannot be followed.
import { type FieldPath, type PathSegment, stepOf, valueIn } from '../../object/field-path.js';
import type { KubeObject } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import { agrees, onlyPlace } from './alignment.js';
import type { Value } from './values.js';

/** The one whose map was copied whole. A library chart files each under the names of its container and its workload. */
export function copiedAmong(equals: readonly Value[], object: KubeObject, path: FieldPath): Value | undefined {
  const around = path.map((_, index) => valueIn(path.slice(0, path.length - index), object));
  const steps = path.map(keyOf).reverse();
  const depthOf = (one: Value | undefined, depth = 0): number =>
    one && one.key === steps[depth] && agrees(one.written.value, around[depth])
      ? depthOf(one.parent, depth + 1)
      : depth;
  const names = [...around.map((value) => stringAt(value, 'name')), stringAt(object, 'metadata', 'name')];
  const namesakesOf = (one: Value | undefined): number =>
    one ? Number(names.some((name) => `-${name}`.endsWith(`-${one.key}`))) + namesakesOf(one.parent) : 0;
  const copies = equals.filter((one) => depthOf(one) > 1);
  return onlyOf(best(best(copies, depthOf), namesakesOf));
}

/** The one whose key is made of the field's words, as `memoryLimits` is of `limits.memory`. */
export function renamedAmong(equals: readonly Value[], path: FieldPath): Value | undefined {
  const words = path.map(stepOf).filter((step) => typeof step === 'string');
  const [own = [], outer = []] = words.reverse().map(wordsOf);
  const sharedWith = (some: string[], { key = '' }: Value): number =>
    wordsOf(key).filter((word) => some.includes(word)).length;
  const renamed = equals.filter((one) => one.key !== words[0] && sharedWith(own, one) > 0);
  const scoreOf = (one: Value): number => 2 * sharedWith([...own, ...outer], one) - wordsOf(one.key ?? '').length;
  return equals.some(({ key }) => key === words[0]) ? undefined : onlyOf(best(renamed, scoreOf));
}

/** As a `Value` has it. */
export function keyOf(segment: PathSegment): string | undefined {
  const step = stepOf(segment);
  return typeof step === 'string' ? step : undefined;
}

function wordsOf(key: string): string[] {
  return key.split(/(?=[A-Z])|[-_.]/).map((word) => word.toLowerCase().replace(/s$/, ''));
}

function best(all: readonly Value[], scoreOf: (one: Value) => number): Value[] {
  const scores = all.map((one) => scoreOf(one));
  const top = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  return all.filter((_, index) => scores[index] === top);
}

/** An anchor and its aliases are one place. */
function onlyOf(values: readonly Value[]): Value | undefined {
  return onlyPlace(values.map(({ written }) => written.placeOf([]))) && values[0];
}
