// A strategic merge patch, as Kustomize applies one.
import { Written } from '../../manifest/written.js';
import { isObject, type Json, valueAt } from '../../object/json.js';
import { NOTHING, overlaid, textOf } from './editing.js';

const BY_NAME = [
  ...['containers', 'initContainers', 'ephemeralContainers', 'env', 'volumes', 'imagePullSecrets'],
  ...['secrets', 'webhooks'],
];
/** By the name of the list. Kustomize has them from its schema of the built-in kinds, and replaces any other list. */
const MERGE_KEYS = new Map([
  ...BY_NAME.map((list): [string, string[]] => [list, ['name']]),
  ['volumeMounts', ['mountPath']],
  ['volumeDevices', ['devicePath']],
  ['hostAliases', ['ip']],
  ['topologySpreadConstraints', ['topologyKey']],
  ['ownerReferences', ['uid']],
]);
const DIRECTIVE = '$patch';

export function mergeKeysOf(kind: string): (list: string) => readonly string[] | undefined {
  const ports = kind === 'Service' ? 'port' : 'containerPort';
  return (list) => (list === 'ports' ? [ports, 'protocol'] : MERGE_KEYS.get(list));
}

/** What the patch deletes has no value, and the place of the deletion. */
export function merged(
  base: Written,
  patch: Written,
  keysOf: (list: string) => readonly string[] | undefined,
  name = '',
): Written {
  const directive = directiveOf(patch.value);
  if (patch.value === null || directive === 'delete') return patch.as(undefined);
  if (Array.isArray(patch.value)) return mergedList(base, patch, keysOf, name);
  if (!isObject(patch.value)) return patch;
  const isNew = directive === 'replace' || !isObject(base.value);
  const members = Object.fromEntries(
    patch
      .entries()
      .map(([key, member]) => [
        key,
        key === DIRECTIVE ? NOTHING : merged(isNew ? NOTHING : base.at(key), member, keysOf, key),
      ]),
  );
  return isNew ? patch.with(members) : overlaid(base, patch, members);
}

function directiveOf(value: Json | undefined): Json | undefined {
  return valueAt(value, DIRECTIVE);
}

/** The patch's items come first. */
function mergedList(
  base: Written,
  patch: Written,
  keysOf: (list: string) => readonly string[] | undefined,
  name: string,
): Written {
  const isForList = ({ value }: Written): boolean =>
    isObject(value) && Object.keys(value).length === 1 && DIRECTIVE in value;
  const directive = directiveOf(patch.items().find(isForList)?.value);
  if (directive === 'delete') return patch.as(undefined);
  const given = patch.items().filter((item) => !isForList(item));
  const [key = '', ...more] = keysOf(name) ?? [];
  if (!key || directive === 'replace' || !given.every(({ value }) => valueAt(value, key) !== undefined))
    return Written.list(given, patch);
  const agree = (a: Written, b: Written, field: string, isOptional: boolean): boolean => {
    const [one, other] = [a, b].map(({ value }) => textOf(valueAt(value, field)));
    return one === other || (isOptional && !(one && other));
  };
  const others = new Set(base.items());
  const items = given.flatMap((item) => {
    const old = [...others].find(
      (one) => agree(one, item, key, false) && more.every((field) => agree(one, item, field, true)),
    );
    if (old) others.delete(old);
    const result = merged(old ?? NOTHING, item, keysOf);
    return result.value === undefined ? [] : result;
  });
  return Written.list([...items, ...others], Array.isArray(base.value) ? base : patch);
}
