import type { Heading, Identity } from '../../object/identity.js';
import { getOrCreate } from '../../object/maps.js';

/** Keeps one copy of each name that many objects repeat. */
export class SharedNames {
  readonly #names = new Map<string, string>();

  replaceCopiesIn(heading: Heading, id: Identity): void {
    heading.apiVersion = this.#shared(heading.apiVersion);
    id.group = this.#shared(id.group);
    heading.kind = id.kind = this.#shared(id.kind);
    id.namespace = this.#shared(id.namespace);
    heading.namespace &&= id.namespace;
    heading.name &&= id.name;
  }

  #shared(name: string): string {
    return getOrCreate(this.#names, name, () => name);
  }
}
