// Makes fields ours before an apply, so that it removes those that the manifest lacks.

import { groupKindOf, type KubeObject } from '@keelguard/core/object/identity';
import { canonicalJson, isObject, type Json, type JsonObject, stringAt, valueAt } from '@keelguard/core/object/json';
import { listed } from '@keelguard/core/object/show';
import type { Client } from '../client/client.js';
import { attempt, type Cause, ClusterError } from '../client/errors.js';
import { asKind, patchObject, revisionOf } from '../client/objects.js';
import { type Address, DEPLOYMENTS, type LiveObject, objectPath } from '../client/resource.js';
import { appliersOf } from './appliers.js';
import { FIELD_MANAGER, PART_OF, TRACKING_ID } from './apply-set.js';
import {
  describeField,
  type Field,
  fieldsOf,
  isWithin,
  outermost,
  toFieldsV1,
  valueOfField,
  withoutField,
} from './field-set.js';
import { entriesOf, HOLDER, type ManagedFieldsEntry, ownEntryOf, REPLICAS } from './managed-fields.js';
import { mayBeImmutable, saysImmutable } from './replace.js';
import { FIRST_MANAGER } from './untracked.js';

const MAX_LISTED = 50;
const MARK_FIELDS = [`.metadata.labels.${PART_OF}`, `.metadata.annotations.${TRACKING_ID}`];
/** Flux and Argo CD write these to their own objects as controllers, under the names with which they apply others. */
const NEVER_TAKEN: readonly Field[] = [
  ['f:status'],
  ['f:metadata', 'f:finalizers'],
  ['f:metadata', 'f:ownerReferences'],
];

export interface Terms {
  /** The object is not yet this source's. */
  isAdoption: boolean;
  adopt?: boolean;
  deleteStateful?: boolean;
}

export class Takeover {
  /** The keys that a Secret had before its adoption, and that the manifest lacks. */
  readonly heldKeys: string[];
  /** The entries that give up fields. */
  readonly #givers: ManagedFieldsEntry[];
  readonly #taken: Field[];
  readonly #held: Field[];

  constructor(
    private readonly live: LiveObject,
    private readonly manifest: KubeObject,
    private readonly terms: Terms,
  ) {
    const own = terms.isAdoption ? ownEntryOf(live) : undefined;
    const holders = entriesOf(live).filter(({ manager }) => manager === HOLDER);
    this.#givers = [...holders, ...(terms.adopt ? appliersOf(live, manifest) : []), ...(own ? [own] : [])];
    const fields = this.#givers.flatMap((entry) => this.#fieldsOf(entry)).filter(mayBeTaken);
    this.#held = outermost(fields.filter((field) => this.#mustStay(field)));
    this.#taken = fields.filter((field) => !this.#mustStay(field));
    this.heldKeys = this.#held.filter((field) => !isWithin(field, REPLICAS)).map(([, key = '']) => key.slice(2));
  }

  /** Gives the same object if no field changes hands. */
  async store(client: Client, address: Address): Promise<LiveObject> {
    const { live, manifest } = this;
    const defaults = defaultsInTheWay(live, manifest);
    const isSettled = this.#taken.length === 0 && this.#givers.every(({ manager }) => manager === HOLDER);
    if (isSettled && defaults.length === 0) return live;

    const own = ownEntryOf(live);
    const apiVersion = (own ?? this.#givers.at(-1))?.apiVersion || manifest.apiVersion;
    const entryOf = (manager: string, fields: Field[]): ManagedFieldsEntry => ({
      manager,
      operation: 'Apply',
      apiVersion,
      fieldsType: 'FieldsV1',
      fieldsV1: toFieldsV1(fields),
    });
    const ownFields = this.terms.isAdoption ? fieldsOf(own).filter((field) => !mayBeTaken(field)) : fieldsOf(own);
    const managedFields = [
      ...this.#otherEntries(),
      ...(this.#held.length > 0 ? [entryOf(HOLDER, this.#held)] : []),
      entryOf(FIELD_MANAGER, [...ownFields, ...this.#taken, ...defaults]),
    ];
    const { body } = await client.send<LiveObject>({
      method: 'PATCH',
      path: objectPath(address),
      headers: { 'content-type': 'application/merge-patch+json' },
      body: { metadata: { resourceVersion: revisionOf(live), managedFields } },
    });
    return body;
  }

  /** The marks come from whoever copied or set them. The rest is in the way only in a dry run, which stores no takeover. */
  resolves({ field, message }: Cause): boolean {
    if (this.terms.isAdoption && MARK_FIELDS.includes(field)) return true;
    const isWith = ({ manager = '' }: ManagedFieldsEntry): boolean => message.includes(JSON.stringify(manager));
    const isUntracked = this.terms.adopt && this.#otherEntries().length === 0 && isWith({ manager: FIRST_MANAGER });
    return isUntracked || (!message.includes(' with subresource ') && this.#givers.some(isWith));
  }

  /** What a dry run's apply would have given after the takeover. Only the server knows which defaults come back. */
  async preview(client: Client, address: Address, applied: KubeObject): Promise<KubeObject> {
    const shared = [...this.#otherEntries().flatMap(fieldsOf), ...this.#held];
    const going = this.#undeclared().filter((field) => !shared.some((other) => isWithin(other, field)));
    if (going.length === 0) return applied;
    const pruned = outermost(going).reduce(withoutField, applied) as KubeObject;
    const operations = Object.keys(applied).map((key): JsonObject => {
      const [path, value] = [`/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`, pruned[key]];
      return value === undefined ? { op: 'remove', path } : { op: 'add', path, value };
    });
    const answer = await attempt(patchObject(client, address, operations, { manager: FIELD_MANAGER }));
    if (mayBeImmutable(answer) && saysImmutable(answer)) throw answer;
    return answer instanceof ClusterError ? pruned : answer;
  }

  /** Previews the takeover where the dry run's apply was refused over fields that would be gone. */
  previewRefused(client: Client, address: Address): Promise<KubeObject> {
    return this.preview(client, address, overlay(this.live, this.manifest) as KubeObject);
  }

  /** What it did to the object, given that as it is afterwards. */
  describe(after: KubeObject): string | undefined {
    const isRemoved = (field: Field): boolean => {
      const [was, is] = [valueOfField(this.live, field), valueOfField(after, field)];
      // A default may come back in place of the value.
      return is === undefined || (!isObject(is) && !Array.isArray(is) && canonicalJson(is) !== canonicalJson(was));
    };
    const removed = outermost(this.#undeclared().filter(isRemoved)).map(describeField).sort();
    const keys = listed(this.heldKeys.map((key) => `data.${key}`).sort(), 'and', MAX_LISTED);
    const notes = [
      ...(this.terms.isAdoption ? ['adopted'] : []),
      ...(removed.length > 0 ? [`removed ${listed(removed, 'and', MAX_LISTED)}`] : []),
      ...(keys ? [`left ${keys}, which the manifest lacks and only --delete-stateful removes`] : []),
    ];
    return notes.join('; ') || undefined;
  }

  #undeclared(): Field[] {
    return this.#taken.filter(
      (field) => this.#isUndeclared(field) && !MARK_FIELDS.includes(`.${describeField(field)}`),
    );
  }

  #isUndeclared(field: Field): boolean {
    return valueOfField(this.manifest, field) === undefined && valueOfField(this.live, field) !== undefined;
  }

  /** Something may have scaled the workload, and a chart may have generated a password. */
  #mustStay(field: Field): boolean {
    const isSecretKey = this.#isSecret && field.length === 2 && field[0] === 'f:data';
    return (isWithin(field, REPLICAS) || (isSecretKey && !this.terms.deleteStateful)) && this.#isUndeclared(field);
  }

  /** The server records an apply of `stringData` under that name, but stores it in `data`. */
  #fieldsOf(entry: ManagedFieldsEntry): Field[] {
    return fieldsOf(entry).map((field) =>
      this.#isSecret && field[0] === 'f:stringData' ? ['f:data', ...field.slice(1)] : field,
    );
  }

  get #isSecret(): boolean {
    return groupKindOf(this.live) === 'Secret';
  }

  /** All but ours, as they are afterwards. */
  #otherEntries(): ManagedFieldsEntry[] {
    const own = ownEntryOf(this.live);
    return entriesOf(this.live).flatMap((entry) => {
      if (entry === own) return [];
      if (!this.#givers.includes(entry)) return [entry];
      const rest = fieldsOf(entry).filter((field) => !mayBeTaken(field));
      return rest.length > 0 ? [{ ...entry, fieldsV1: toFieldsV1(rest) }] : [];
    });
  }
}

function overlay(base: Json | undefined, top: Json): Json {
  if (!isObject(base) || !isObject(top)) return top;
  const entries = Object.entries(top).map(([key, value]) => [key, overlay(valueAt(base, key), value ?? null)]);
  return { ...base, ...Object.fromEntries(entries) };
}

function mayBeTaken(field: Field): boolean {
  return !NEVER_TAKEN.some((outer) => isWithin(field, outer));
}

/** The server fills in `rollingUpdate`, keeps it since nobody manages it, and then refuses it beside `Recreate`. */
function defaultsInTheWay(live: LiveObject, manifest: KubeObject): Field[] {
  const isInTheWay =
    asKind(DEPLOYMENTS, live)?.spec?.strategy.rollingUpdate !== undefined &&
    stringAt(manifest, 'spec', 'strategy', 'type') === 'Recreate';
  const outer = ['f:spec', 'f:strategy', 'f:rollingUpdate'];
  return isInTheWay ? [outer, [...outer, 'f:maxSurge'], [...outer, 'f:maxUnavailable']] : [];
}
