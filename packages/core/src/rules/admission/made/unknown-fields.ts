// What is not known of a maker is not known of what it makes.
import { type FieldPath, formatPath, isWithin, stepOf, valueIn } from '../../../object/field-path.js';
import type { KubeObject } from '../../../object/identity.js';
import { isObject, type Json, listAt } from '../../../object/json.js';
import { writtenPlaceOf } from '../../../object/relay.js';
import type { core } from '../../../release/types.js';
import type { Made } from './made.js';

export function unknownFieldsOf(
  { object, places, unknownFields }: Made,
  ofMaker: readonly FieldPath[],
): readonly FieldPath[] {
  const inherited: FieldPath[] = [];
  for (const unknown of ofMaker)
    for (const [made, written, how] of places) {
      if (isWithin(written, unknown) || (how === 'derived' && isWithin(unknown, written))) {
        if (valueIn(made, object) !== undefined) inherited.push(made);
      } else if (isWithin(unknown, written)) {
        const field = [...made, ...unknown.slice(written.length)];
        if (formatPath(writtenPlaceOf(field, places)) === formatPath(unknown)) inherited.push(field);
      }
    }
  const all = [...unknownFields, ...inherited];
  return object.kind === 'Pod' ? [...all, ...all.flatMap((field) => copiesOf(field, object))] : all;
}

const SELECTING: readonly (keyof core.PodSpec)[] = ['affinity', 'topologySpreadConstraints'];

/** The fields that a Pod's defaults fill in from this one. */
function copiesOf(field: FieldPath, pod: KubeObject): FieldPath[] {
  const steps = field.map(stepOf);
  const limits = steps.indexOf('limits');
  if (limits > 0 && steps[limits - 1] === 'resources') {
    const request = field.map((step, index) => (index === limits ? 'requests' : step));
    const isCopy = limits === field.length - 1 || valueIn(request, pod) === valueIn(field, pod);
    return isCopy ? [request] : [];
  }
  if (steps.at(-1) === 'containerPort' && valueIn(['spec', 'hostNetwork'], pod))
    return [[...field.slice(0, -1), 'hostPort']];
  if (steps[0] !== 'metadata' || steps[1] !== 'labels' || steps.length !== 3) return [];
  const value = valueIn(field, pod);
  return SELECTING.flatMap((part) => lentValues(valueIn(['spec', part], pod), ['spec', part], steps[2], value));
}

/** The requirements of selectors that were made of a label. */
function lentValues(within: Json | undefined, path: FieldPath, key: unknown, value: Json | undefined): FieldPath[] {
  if (Array.isArray(within)) return within.flatMap((item, index) => lentValues(item, [...path, index], key, value));
  if (!isObject(within)) return [];
  if (within.key === key && listAt(within, 'values')[0] === value) return [[...path, 'values']];
  return Object.entries(within).flatMap(([name, member]) => lentValues(member, [...path, name], key, value));
}
