// The ConfigMap that records where a source's members are, so that none is ever orphaned.

import type { JsonObject } from '@keelguard/core/object/json';
import { annotationOn, isTerminating, labelOn } from '@keelguard/core/object/metadata';
import { show } from '@keelguard/core/object/show';
import type { Client } from '../client/client.js';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import { TOOL } from '../client/exchange.js';
import { applyObject, deleteObject, getObject } from '../client/objects.js';
import { type Address, CONFIG_MAPS, type ConfigMap, type LiveObject } from '../client/resource.js';
import { type ApplySet, PARENT_ID } from './apply-set.js';
import { Origins } from './origins.js';
import type { Scopes } from './scopes.js';

const TOOLING = 'applyset.kubernetes.io/tooling';
export const KINDS = 'applyset.kubernetes.io/contains-group-kinds';
export const NAMESPACES = 'applyset.kubernetes.io/additional-namespaces';
const UNLISTED = 'keelguard.dev/unlisted';
const VARIABLES = 'keelguard.dev/variables';
const ORIGINS = 'origins.json.gz';
/** Not the members' manager, so that no apply of a member can take these fields away. */
const MANAGER = 'keelguard-applyset';
const ATTEMPTS = 3;

export interface SourceRecord {
  scopes: Scopes;
  origins: Origins;
  /** The names that the last run had values for. */
  variables: readonly string[];
}

export function scopesRecordedOn(parent: LiveObject | undefined, home: string): Scopes {
  return {
    kinds: new Set(entriesOn(parent, KINDS)),
    namespaces: new Set([home, ...entriesOn(parent, NAMESPACES)]),
    unlisted: new Set(entriesOn(parent, UNLISTED)),
  };
}

function entriesOn(parent: LiveObject | undefined, key: string): string[] {
  return annotationOn(parent, key)
    .split(/[,\s]+/)
    .filter(Boolean);
}

export class Parent {
  readonly #address: Address<ConfigMap>;
  #live: ConfigMap | undefined;

  private constructor(private readonly set: ApplySet) {
    this.#address = { resource: CONFIG_MAPS, namespace: set.namespace, name: set.recordName };
  }

  static async read(client: Client, set: ApplySet): Promise<Parent> {
    const parent = new Parent(set);
    parent.#live = await getObject(client, parent.#address);
    return parent;
  }

  get description(): string {
    return `ConfigMap ${this.set.namespace}/${this.set.recordName}`;
  }

  /** Why the ConfigMap of this name cannot be the parent. */
  get objection(): string | undefined {
    if (!this.#live) return undefined;
    if (isTerminating(this.#live)) return `the parent, ${this.description}, is being deleted`;
    const tooling = annotationOn(this.#live, TOOLING);
    if (labelOn(this.#live, PARENT_ID) === this.set.id && tooling.startsWith('keelguard/')) return undefined;
    const what =
      tooling && !tooling.startsWith('keelguard/') ? `the record of ${show(tooling)}` : "not this source's record";
    return `${this.description} exists, and is ${what}; choose another name for the source`;
  }

  get recorded(): SourceRecord {
    return {
      scopes: scopesRecordedOn(this.#live, this.set.namespace),
      origins: Origins.decode(this.#storedOrigins),
      variables: entriesOn(this.#live, VARIABLES),
    };
  }

  get #storedOrigins(): string {
    return this.#live?.binaryData?.[ORIGINS] ?? '';
  }

  /**
   * With no kind, removes the parent.
   * @throws ClusterError
   */
  async record(client: Client, record: SourceRecord): Promise<void> {
    const before = this.recorded;
    for (let attempts = 1; !this.#records(record); attempts++) {
      const outcome = await attempt(this.#write(client, record));
      if (!(outcome instanceof ClusterError)) return;
      if (!hasStatus(outcome, 409) || attempts === ATTEMPTS) throw outcome;
      this.#live = await getObject(client, this.#address);
      if (this.objection || !(this.#records(before) || this.#records(record)))
        throw new ClusterError(`${this.description} was changed by someone else during the sync`);
    }
  }

  #records(record: SourceRecord): boolean {
    const isEmpty = record.scopes.kinds.size === 0;
    if (!this.#live || isEmpty) return !this.#live && isEmpty;
    const wanted = Object.entries(this.#annotationsFor(record));
    return (
      wanted.every(([key, value = '']) => annotationOn(this.#live, key) === value) &&
      record.origins.isStoredAs(this.#storedOrigins)
    );
  }

  async #write(client: Client, record: SourceRecord): Promise<void> {
    const seen = this.#live;
    if (seen && record.scopes.kinds.size === 0) {
      await deleteObject(client, this.#address, seen);
      this.#live = undefined;
      return;
    }
    const { namespace, name } = this.#address;
    const annotations = { [TOOLING]: TOOL, ...this.#annotationsFor(record) };
    const metadata = { namespace, name, labels: { [PARENT_ID]: this.set.id }, annotations };
    const origins = record.origins.encode();
    const manifest = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata,
      ...(origins && { binaryData: { [ORIGINS]: origins } }),
    };
    this.#live = await applyObject(client, this.#address, manifest, { manager: MANAGER, seen, force: true });
  }

  #annotationsFor({ scopes: { kinds, namespaces, unlisted }, variables }: SourceRecord): JsonObject {
    const sorted = (entries: Iterable<string>): string => [...entries].sort().join(',');
    return {
      [KINDS]: sorted(kinds),
      [NAMESPACES]: sorted([...namespaces].filter((namespace) => namespace !== this.set.namespace)),
      [UNLISTED]: sorted(unlisted) || undefined,
      [VARIABLES]: sorted(variables) || undefined,
    };
  }
}
