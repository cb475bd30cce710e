// ConfigMaps and Secrets, with their keys. Two rules, so that a server can have the first without reading Secrets.

import { type Finding, notFound } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { objectAt, stringAt } from '../../object/json.js';
import { distinctBy } from '../../object/maps.js';
import { providedKeysOf } from '../../object/provided.js';
import type { Index, KindMatch } from '../../object/rule.js';
import { show } from '../../object/show.js';
import { didYouMean } from '../../object/suggest.js';
import { configMapUses, secretUses, type Use } from './data-uses.js';
import { CONFIG_MAP, INGRESS, SECRET, SERVICE_ACCOUNT, WITH_POD_SPEC } from './kinds.js';
import { isFilledByController, type Keys, madeConfigMaps, madeSecrets } from './made.js';
import {
  defineReference,
  describeAbsence,
  holds,
  indexByName,
  keyOf,
  lookupOf,
  type ReferenceRule,
} from './reference.js';

type Question = { namespace: string; uses: Use[] };

const DATA_FIELDS = ['data', 'binaryData', 'stringData'];
const TOKEN_TYPE = 'kubernetes.io/service-account-token';
const TOKEN_KEYS = ['token', 'ca.crt', 'namespace'];

export const configMap = defineReference<Question>({
  id: 'references/config-map',
  description: 'A pod needs a ConfigMap, or a key of one, that is in neither the input nor the inventory.',
  remedy: 'Correct the name, add the ConfigMap, mark the reference optional, or use --existing or --cluster.',
  checks: WITH_POD_SPEC,
  ...askingFor(CONFIG_MAP, configMapUses, madeConfigMaps),
});

export const secret = defineReference<Question>({
  id: 'references/secret',
  description:
    'A pod, an Ingress or a ServiceAccount needs a Secret, or a key of one, that is in neither the input nor the inventory.',
  remedy: 'Correct the name, add the Secret, mark the reference optional, or use --existing or --cluster.',
  checks: [...WITH_POD_SPEC, INGRESS, SERVICE_ACCOUNT],
  ...askingFor(SECRET, secretUses, madeSecrets),
});

function askingFor(
  type: KindMatch,
  usesOf: (object: KubeObject) => Use[],
  made: Index<Keys>,
): Pick<ReferenceRule<Question>, 'across' | 'lookups'> {
  const stored = indexByName(type, keysOf);
  return {
    across: {
      reads: [stored, made],
      ask(object, { id: { namespace } }) {
        const uses = distinctBy(usesOf(object), ({ name, key }) => `${name}/${key ?? ''}`);
        return uses.length > 0 ? { namespace, uses } : undefined;
      },
      answer({ namespace, uses }, inventory) {
        return uses.flatMap((use) => {
          const key = keyOf(namespace, use.name);
          // A cluster-scoped maker serves any namespace.
          const found = [
            inventory.get(stored, key),
            inventory.get(made, key),
            inventory.get(made, keyOf('', use.name)),
          ];
          if (found.includes(undefined)) return [];
          const sources = found.flatMap((entries) => entries ?? []).map(({ fact }) => fact);
          const provided = providedKeysOf(type.kind, namespace, use.name);
          return judge(type, namespace, use, provided === undefined ? sources : [...sources, provided]);
        });
      },
    },
    lookups: ({ namespace, uses }) => uses.map(({ name }) => lookupOf(type, namespace, name)),
  };
}

function judge(type: KindMatch, namespace: string, { name, key, field }: Use, sources: Keys[]): Finding[] {
  if (key === null) return sources.length > 0 ? [] : [notFound(field, describeAbsence(type, namespace, name))];
  if (sources.length === 0 || sources.some((keys) => keys === null || holds(keys, key))) return [];
  return [notFound(field, `${type.kind} ${show(name)} has no key ${show(key)}${didYouMean(key, keysIn(sources))}`)];
}

/** Yields the keys one by one, since a suggestion looks at only the first few hundred. */
function* keysIn(sources: Keys[]): Generator<string> {
  for (const keys of sources) yield* keys ?? [];
}

function keysOf(object: KubeObject): Keys {
  if (isFilledByController(object)) return null;
  const written = DATA_FIELDS.flatMap((field) => Object.keys(objectAt(object, field)));
  return written.concat(stringAt(object, 'type') === TOKEN_TYPE ? TOKEN_KEYS : []);
}
