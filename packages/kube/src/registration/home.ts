// The Namespace of the webhook's Service. Deleting it must not leave configurations that refuse every write.

import type { KubeObject } from '@keelguard/core/object/identity';
import type { JsonObject } from '@keelguard/core/object/json';
import { isTerminating } from '@keelguard/core/object/metadata';
import { ListWatch } from '../client/list-watch.js';
import { uidOf } from '../client/objects.js';
import type { Resource } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import type { Service } from '../service/service.js';

const NAMESPACES: Resource = { apiVersion: 'v1', kind: 'Namespace', plural: 'namespaces', namespaced: false };

export function homeRight(name: string): Right {
  return { ...rightOn(NAMESPACES, ['list', 'watch']), name };
}

export class Home {
  #namespace: KubeObject | undefined;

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

  /** For when it goes while no replica runs. */
  get asOwner(): JsonObject | undefined {
    const { apiVersion, kind } = NAMESPACES;
    return this.#namespace && { apiVersion, kind, name: this.name, uid: uidOf(this.#namespace) };
  }
}
