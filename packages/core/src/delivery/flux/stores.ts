// The ConfigMaps and Secrets that give variables and values.

import type { InputFinding } from '../../manifest/read.js';
import { Written } from '../../manifest/written.js';
import { objectAt, valueAt } from '../../object/json.js';
import { CONTENT_HASH } from '../../object/names.js';
import type { RuleInfo } from '../../object/rule.js';
import { show } from '../../object/show.js';
import { closest } from '../../object/suggest.js';
import { isFilledByController, type Keys, madeConfigMaps, madeSecrets } from '../../rules/references/made.js';
import { keyOf } from '../../rules/references/reference.js';
import type { Declared } from '../declared.js';
import type { Lookups } from '../tool.js';
import { remark } from './obstacle.js';
import { describeMissing, isUnknowable, type Reference, referenceAt, targetOf } from './references.js';
import { isUnknown } from './unknown-text.js';

const STORE_KINDS = ['ConfigMap', 'Secret'];
/** The makers whose objects may list the keys. */
const TELLING_MAKERS = ['SealedSecret', 'ExternalSecret'];

export interface StoreReference extends Reference {
  written: Written;
  isOptional: boolean;
}

export interface Store {
  declared?: Declared;
  /** The texts by their keys. One that is not at hand has no value. */
  entries: Map<string, Written>;
  /** It may have other keys too. */
  isOpen: boolean;
}

/** @param field is that of a list */
export function storeReferencesAt(holder: Declared, ...field: string[]): StoreReference[] {
  return holder.written
    .at(...field)
    .items()
    .map((written, index) => ({
      ...referenceAt(holder, [...field, index], { group: '' }),
      namespace: holder.id.namespace,
      written,
      isOptional: valueAt(written.value, 'optional') === true,
    }))
    .filter(({ kind, name }) => kind !== '' && name !== '');
}

export function storeOf(reference: Reference, lookups: Lookups): Store {
  const declared = targetOf(reference, lookups);
  if (!declared) {
    const keys = madeKeysOf(reference, lookups, TELLING_MAKERS);
    return { entries: new Map(keys?.map((key) => [key, new Written(undefined)])), isOpen: !keys };
  }
  const { object, written, file } = declared;
  const isSecret = reference.kind === 'Secret';
  const entries = (isSecret ? ['data', 'stringData'] : ['data']).flatMap((map) =>
    Object.entries(objectAt(object, map)).map(([key, value]): [string, Written] => {
      const text = `${value ?? ''}`;
      const isEncoded = isSecret && map === 'data';
      const isHidden = text.startsWith('ENC[') || (isEncoded && text.includes('${'));
      const plain = isEncoded ? Buffer.from(text, 'base64').toString() : text;
      return [key, new Written(isHidden ? undefined : plain, written.at(map, key).placeOf)];
    }),
  );
  const isOpen = isFilledByController(object) || file.unknowns?.mayBeCompleted !== undefined;
  return { declared, entries: new Map(entries), isOpen };
}

/** One that is missing is only a warning, since Terraform or a person often makes these, unless its name is plainly a slip. */
export function storeFaults(rule: RuleInfo, references: readonly StoreReference[], lookups: Lookups): InputFinding[] {
  return references.flatMap((one) => {
    if (isUnknowable(one)) return [];
    if (!STORE_KINDS.includes(one.kind))
      return remark(
        rule,
        [...one.field, 'kind'],
        `Flux takes only ConfigMap or Secret here, and not ${show(one.kind)}`,
      );
    if (one.isOptional || targetOf(one, lookups) || madeKeysOf(one, lookups) !== undefined) return [];
    const slip = describeSlip(one, references, lookups);
    if (slip) return remark(rule, [...one.field, 'name'], slip);
    const missing = describeMissing(one, lookups);
    const advice = missing.endsWith('?') ? '' : ', so what it gives is not known; supply it with --existing';
    return { ...remark(rule, [...one.field, 'name'], missing + advice), isUncertain: true };
  });
}

/** @param siblings are the references of its holder. What they name is meant to be another object */
function describeSlip(reference: Reference, siblings: readonly Reference[], lookups: Lookups): string | undefined {
  const { kind, name, namespace } = reference;
  const near = lookups.list(reference).filter(({ id }) => !id.namespace || id.namespace === namespace);
  if (near.some((one) => isUnknown(one, one.id.name))) return undefined;
  const names = near
    .filter(({ file }) => !file.unknowns?.isUndelivered)
    .map(({ id }) => id.name)
    .filter(
      (other) =>
        !siblings.some(
          (one) =>
            one.kind === kind && [other, other.replace(CONTENT_HASH, '')].includes(one.name) && one.name !== name,
        ),
    );
  const missing = `found no ${kind} named ${show(name)}${namespace && ` in namespace ${namespace}`}`;
  const hashed = names.find((other) => other !== name && other.replace(CONTENT_HASH, '') === name);
  if (hashed)
    return `${missing}, since its generator names it ${show(hashed)}; set disableNameSuffixHash, or give Kustomize a nameReference for this field`;
  // Names that differ only in a number are those of a series.
  const stem = (text: string): string => text.replace(/\d+/g, '');
  const meant = closest(
    name,
    names.map((other) => other.replace(CONTENT_HASH, '')).filter((other) => stem(other) !== stem(name)),
  );
  return meant && `${missing}; did you mean ${show(meant)}?`;
}

/** Undefined unless a controller makes it. */
function madeKeysOf(
  { kind, name, namespace }: Reference,
  lookups: Lookups,
  makers?: readonly string[],
): Keys | undefined {
  const index = kind === 'Secret' ? madeSecrets : madeConfigMaps;
  for (const { group = '', kind: maker = '' } of index.kinds) {
    if (makers && !makers.includes(maker)) continue;
    for (const { object, id, file } of lookups.list({ group, kind: maker })) {
      const wanted = [keyOf(namespace || id.namespace, name), keyOf('', name)];
      const entry = index.entries(object, id).find(([key]) => wanted.includes(key));
      // One that nothing delivers may be another environment's, with other keys.
      if (entry) return file.unknowns?.isUndelivered ? null : entry[1];
    }
  }
  return undefined;
}
