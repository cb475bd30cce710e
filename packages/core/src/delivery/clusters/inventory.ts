// Finds objects among files, and parses only the files that may hold the kind.
import type { ManifestFile } from '../../manifest/file.js';
import { groupKind, identityKey } from '../../object/identity.js';
import { distinctBy, getOrCreate } from '../../object/maps.js';
import { type Declared, declaredIn } from '../declared.js';
import type { Lookups, ObjectType } from '../tool.js';

export class Inventory implements Lookups {
  readonly #byType = new Map<string, Declared[]>();

  constructor(readonly files: readonly ManifestFile[]) {}

  find(type: ObjectType, name: string, namespace?: string): Declared | undefined {
    const named = this.list(type).filter(({ id }) => id.name === name);
    return named.find(({ id }) => !namespace || id.namespace === namespace) ?? named.find(({ id }) => !id.namespace);
  }

  list({ group, kind }: ObjectType): Declared[] {
    return getOrCreate(this.#byType, groupKind({ group, kind }), () =>
      this.files
        .filter(({ source: { text } }) => text.includes(kind) && text.includes(group))
        .flatMap(declaredIn)
        .filter(({ id }) => id.kind === kind && id.group === group),
    );
  }
}

/** The earlier ones win. */
export function layered(layers: readonly Lookups[]): Lookups {
  return {
    find(type, name, namespace) {
      for (const layer of layers) {
        const found = layer.find(type, name, namespace);
        if (found) return found;
      }
      return undefined;
    },
    list: (type) =>
      distinctBy(
        layers.flatMap((layer) => layer.list(type)),
        ({ id }) => identityKey(id),
      ),
  };
}
