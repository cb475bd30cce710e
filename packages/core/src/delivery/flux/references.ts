// The references from one Flux object to another.

import type { FieldPath } from '../../object/field-path.js';
import { listAt, stringAt, valueAt } from '../../object/json.js';
import { show } from '../../object/show.js';
import { didYouMean } from '../../object/suggest.js';
import type { Declared } from '../declared.js';
import type { Lookups, ObjectType } from '../tool.js';
import { BOOTSTRAP_SOURCE, SOURCE_GROUP } from './kinds.js';
import { isUnknown } from './unknown-text.js';

const BOOTSTRAP_KINDS = ['GitRepository', 'OCIRepository', 'Bucket'];

export interface Reference extends ObjectType {
  name: string;
  /** Empty if not even its holder has one. */
  namespace: string;
  holder: Declared;
  field: FieldPath;
}

/** @param type has the kind for a reference that names none */
export function referenceAt(holder: Declared, field: FieldPath, type: Partial<ObjectType> = {}): Reference {
  const { value } = holder.written.at(...field);
  return {
    group: type.group ?? SOURCE_GROUP,
    kind: type.kind ?? stringAt(value, 'kind'),
    name: stringAt(value, 'name'),
    namespace: stringAt(value, 'namespace') || holder.id.namespace,
    holder,
    field,
  };
}

/** Those in a list of the holder's spec. */
export function referencesIn(holder: Declared, list: string, type?: Partial<ObjectType>): Reference[] {
  return listAt(holder.object, 'spec', list).map((_, index) => referenceAt(holder, ['spec', list, index], type));
}

/** That of a Kustomization, a HelmChart or a HelmRelease. Undefined for a fragment, such as a patch. */
export function sourceOf(holder: Declared): Reference | undefined {
  const fields = [['sourceRef'], ['chartRef'], ['chart', 'spec', 'sourceRef']].map((keys) => ['spec', ...keys]);
  return fields
    .filter((field) => valueAt(holder.object, ...field))
    .map((field) => referenceAt(holder, field))
    .find(({ kind, name }) => kind && name);
}

export function includesOf(repository: Declared): Reference[] {
  return listAt(repository.object, 'spec', 'include').map((_, index) =>
    referenceAt(repository, ['spec', 'include', index, 'repository'], { kind: 'GitRepository' }),
  );
}

export function targetOf(reference: Reference, lookups: Lookups): Declared | undefined {
  return lookups.find(reference, reference.name, reference.namespace);
}

export function isUnknowable({ holder, kind, name, namespace }: Reference): boolean {
  return isUnknown(holder, kind, name, namespace);
}

/** Terraform and Flux's operator make that source without a manifest. */
export function isUndeclaredBootstrap(reference: Reference, lookups: Lookups): boolean {
  const { kind, name } = reference;
  if (!BOOTSTRAP_KINDS.includes(kind) || name !== BOOTSTRAP_SOURCE) return false;
  // Where the bootstrap's source is declared, one of a rarer kind is a slip for it.
  const rivals = kind === 'GitRepository' ? [kind] : BOOTSTRAP_KINDS;
  return !rivals.some((one) => lookups.find({ group: SOURCE_GROUP, kind: one }, name));
}

/** @param others are the names that are there besides those of objects */
export function describeMissing(reference: Reference, lookups: Lookups, others: readonly string[] = []): string {
  const { kind, name, namespace } = reference;
  const hint = hintFor(reference, lookups, others);
  return `found no ${kind} named ${show(name)}${namespace && ` in namespace ${namespace}`}${hint}`;
}

/** Empty unless it looks like a slip for an object that is there. */
export function hintFor(reference: Reference, lookups: Lookups, others: readonly string[] = []): string {
  const { name, namespace } = reference;
  // A list also has the objects of other environments, which `find` passes over.
  const all = lookups
    .list(reference)
    .map(({ id }) => id)
    .filter((id) => id.name !== name || (namespace && id.namespace && id.namespace !== namespace));
  const elsewhere = all.find((id) => id.name === name);
  const neighbours = all.filter((id) => !namespace || [namespace, ''].includes(id.namespace)).map((id) => id.name);
  return elsewhere
    ? `; did you mean the one in ${show(elsewhere.namespace)}?`
    : didYouMean(name, [...neighbours, ...others]);
}
