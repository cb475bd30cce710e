// What a generator gives for one Application.
import { Written } from '../../../manifest/written.js';
import { isObject, type Json } from '../../../object/json.js';

export interface Row {
  /** A map. Without goTemplate it is flat, and its keys have dots. */
  parameters: Written;
  /** The real paths of the files that it was read from. */
  inputs: readonly string[];
  /** Why Argo CD may not generate it. */
  doubt?: string;
  /** It is the cluster that Argo CD runs in, whose Secret is not at hand if it has one. */
  isBareCluster?: boolean;
}

export function combined(one: Row, other: Row, parameters: Written): Row {
  return {
    parameters,
    inputs: [...one.inputs, ...other.inputs],
    doubt: one.doubt ?? other.doubt,
    isBareCluster: one.isBareCluster || other.isBareCluster,
  };
}

/** Each value that is neither a map nor a list, as text, by its path with dots. */
export function flattened(written: Written, prefix = ''): [string, Written][] {
  const { value } = written;
  const members = Array.isArray(value)
    ? value.map((item, index): [string, Written] => [String(index), new Written(item, written.at(index).placeOf)])
    : written.entries();
  return members.flatMap(([key, member]): [string, Written][] =>
    typeof member.value === 'object' && member.value !== null
      ? flattened(member, `${prefix}${key}.`)
      : [[prefix + key, member.as(printed(member.value))]],
  );
}

/** As Go's `%v` prints what it has read from JSON, where each number is a float. */
export function printed(value: Json | undefined): string {
  if (value === null || value === undefined) return '<nil>';
  if (Array.isArray(value)) return `[${value.map(printed).join(' ')}]`;
  if (isObject(value)) {
    const members = Object.keys(value)
      .sort()
      .map((key) => `${key}:${printed(value[key])}`);
    return `map[${members.join(' ')}]`;
  }
  if (typeof value === 'string' || typeof value === 'boolean') return String(value);
  const [digits = '', power = ''] = Number(value).toExponential().split('e');
  const isPlain = Number(power) >= -4 && Number(power) < 6;
  return isPlain ? String(value) : `${digits}e${power.replace(/(?<=[+-])\d$/, '0$&')}`;
}

/** Argo CD's `normalize`. */
export function normalized(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^-a-z\d.]/gu, '-')
    .slice(0, 253)
    .replace(/^[-.]+|[-.]+$/g, '');
}
