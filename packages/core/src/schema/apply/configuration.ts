// The apply configuration of a mutating policy. Unlike server-side apply, it has no owners, and so removes nothing.
import { type FieldPath, formatPath } from '../../object/field-path.js';
import { describeFinding } from '../../object/finding.js';
import { copyOf, isNumeric, isObject, type Json, setOwn, valueAt } from '../../object/json.js';
import { typeName } from '../../object/show.js';
import type { ListKeys } from '../built-in/catalog.js';
import { findUnmergeable, keyOf } from '../built-in/list-keys.js';
import type { Layout } from './layout.js';

const FITS: Readonly<Record<string, (value: Json) => boolean>> = {
  string: (value) => typeof value === 'string',
  boolean: (value) => typeof value === 'boolean',
  integer: isNumeric,
  number: isNumeric,
  array: Array.isArray,
  object: isObject,
};

/** It copies only what the configuration touches. */
export function merged(value: Json | undefined, configuration: Json, layout: Layout): Json {
  if (Array.isArray(configuration) && Array.isArray(value) && layout.keys)
    return mergedList(value, configuration, layout.keys, layout.item());
  if (!isObject(configuration) || !isObject(value) || layout.isAtomic) return configuration;
  const result = copyOf(value);
  for (const [name, member = null] of Object.entries(configuration))
    setOwn(result, name, merged(valueAt(value, name), member, layout.member(name)));
  return result;
}

/** Each item of the configuration comes after the object's own items that precede the next item that both have. */
function mergedList(own: Json[], configured: Json[], keys: ListKeys, layout: Layout): Json[] {
  const ownKeys = own.map((item) => keyOf(item, keys));
  const wanted = new Map(configured.map((item) => [keyOf(item, keys), item]));
  const shared = [...wanted.keys()].filter((key) => ownKeys.includes(key));
  const result: Json[] = [];
  let next = 0;
  const keepUpTo = (stop: string | undefined): void => {
    for (; next < own.length && ownKeys[next] !== stop; next++)
      if (!wanted.has(ownKeys[next] as string)) result.push(own[next] as Json);
  };
  for (const [key, item] of wanted) {
    keepUpTo(shared[0]);
    if (key === shared[0]) shared.shift();
    // Of items that share a key, the server keeps nothing.
    const at = ownKeys.indexOf(key);
    result.push(merged(at === ownKeys.lastIndexOf(key) ? own[at] : undefined, item, layout));
  }
  keepUpTo(undefined);
  return result;
}

/** Why the server takes no such configuration. It looks for what is atomic in declared fields only. */
export function problemOf(
  configuration: Json,
  layout: Layout,
  path: FieldPath = [],
  isDeclared = true,
): string | undefined {
  if (configuration !== null && FITS[layout.type ?? '']?.(configuration) === false)
    return `${formatPath(path)} is ${typeName(configuration)}, but has the type ${layout.type} in the CRD`;
  if (isDeclared && (Array.isArray(configuration) ? !layout.keys : isObject(configuration) && layout.isAtomic))
    return `${formatPath(path)} is atomic, so only a JSON patch may change it`;
  const inMembers = membersOf(configuration, layout).map(([step, member, inner]) =>
    problemOf(member, inner, [...path, step], isDeclared && (typeof step === 'number' || !!layout.declares?.(step))),
  );
  return inMembers.find(Boolean);
}

/** The first list whose items cannot be told apart by their keys. */
export function keyProblemOf(value: Json, layout: Layout, path: FieldPath = []): string | undefined {
  const [finding] = Array.isArray(value) && layout.keys ? findUnmergeable(value, layout.keys, path) : [];
  if (finding) return describeFinding(finding);
  return membersOf(value, layout)
    .map(([step, member, inner]) => keyProblemOf(member, inner, [...path, step]))
    .find(Boolean);
}

function membersOf(value: Json, layout: Layout): [step: string | number, member: Json, layout: Layout][] {
  if (Array.isArray(value)) return value.map((item, index) => [index, item, layout.item()]);
  if (!isObject(value)) return [];
  return Object.entries(value).map(([name, member = null]) => [name, member, layout.member(name)]);
}
