// The Namespace of the webhook's Service. Deleting it must not leave configurations that refuse every write.

import { isTerminating } from '@keelguard/core/object/metadata';
import type { meta } from '@keelguard/core/release/types';
import { ListWatch } from '../client/list-watch.js';
import { uidOf } from '../client/objects.js';
import { clusterResource, type LiveObject } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import type { Service } from '../service/service.js';

const NAMESPACES = clusterResource('v1', 'Namespace', 'namespaces');

export function serviceNamespaceRight(name: string): Right {
  return { ...rightOn(NAMESPACES, ['list', 'watch']), name };
}

export class ServiceNamespace {
  #namespace: LiveObject | undefined;

  constructor(
    { client, log, signal }: Service,
    private readonly name: string,
    onChange: () => void,
  ) {
    new ListWatch(client, NAMESPACES, {
      name,
      signal,
      onTrouble: (error) => log.trouble(`watch the Namespace ${name}`, error),
      onChange: ({ object }) => {
        this.#namespace = object ?? this.#namespace;
        onChange();
      },
    });
  }

  /** Its pods go within seconds, but the Namespace itself may linger for good. */
  get isBeingDeleted(): boolean {
    return this.#namespace !== undefined && isTerminating(this.#namespace);
  }

  /** With this reference the garbage collector deletes the configurations, even if no replica runs by then. */
  get asOwner(): meta.OwnerReference | undefined {
    const { apiVersion, kind } = NAMESPACES;
    return this.#namespace && { apiVersion, kind, name: this.name, uid: uidOf(this.#namespace) };
  }
}
