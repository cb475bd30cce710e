// The objects that admission consults, for every cluster of a check.
import { groupKind, type Identity, type KubeObject } from '../object/identity.js';
import { getOrCreate } from '../object/maps.js';
import type { KindMatch } from '../object/rule.js';
import type { AtHand, Surroundings } from '../object/surroundings.js';
import { SURROUNDING_KINDS } from '../rules/admission/kinds.js';
import { type CrdIndex, type FileLocation, nearness } from './crd-index.js';
import { decode } from './judge.js';
import type { Ruleset } from './ruleset.js';

/** Plain data, since threads are sent it. */
export interface Placed extends Omit<AtHand, 'object'> {
  /** As it would be sent. */
  object: KubeObject;
  location: FileLocation;
}

type Type = Pick<Identity, 'group' | 'kind'>;

export function consultedKinds({ mutatingPolicies }: Ruleset): KindMatch[] {
  return [...SURROUNDING_KINDS, ...mutatingPolicies.flatMap(({ consults }) => consults)];
}

export class SurroundingsIndex {
  /** By kind, and then by namespace and name. */
  readonly #definitions = new Map<string, Map<string, Map<string, Placed[]>>>();
  readonly #decoded = new Map<Placed, AtHand | undefined>();

  constructor(
    private readonly rules: Ruleset,
    private readonly crds: CrdIndex,
    all: Iterable<Placed>,
  ) {
    for (const placed of all) {
      const { id } = placed;
      const ofKind = getOrCreate(this.#definitions, groupKind(id), () => new Map<string, Map<string, Placed[]>>());
      const inNamespace = getOrCreate(ofKind, id.namespace, () => new Map<string, Placed[]>());
      getOrCreate(inNamespace, id.name, () => []).push(placed);
    }
  }

  visibleFrom(asker: FileLocation): Surroundings {
    const named = (type: Type, namespace: string): Map<string, Placed[]> | undefined =>
      this.#definitions.size > 0 ? this.#definitions.get(groupKind(type))?.get(namespace) : undefined;
    return {
      get: <T>(type: Type, namespace: string, name: string) =>
        this.#chosen(named(type, namespace)?.get(name), asker) as AtHand<T> | undefined,
      list: <T>(type: Type, namespace: string) => {
        const byName = named(type, namespace);
        if (!byName) return [];
        return [...byName.keys()].sort().flatMap((name) => this.#chosen(byName.get(name), asker) ?? []) as AtHand<T>[];
      },
    };
  }

  /** The one that the asker's cluster will have. Between equals the later wins, as it would when applied. */
  #chosen(definitions: readonly Placed[] = [], asker: FileLocation): AtHand | undefined {
    let best: Placed | undefined;
    for (const next of definitions) if (fitness(next, asker) >= (best ? fitness(best, asker) : 0)) best = next;
    return best && getOrCreate(this.#decoded, best, () => this.#decode(best));
  }

  #decode({ location, object, ...rest }: Placed): AtHand | undefined {
    const decoded = decode(this.rules, {
      from: 'manifest',
      object,
      id: rest.id,
      crds: this.crds.visibleFrom(location),
    });
    return decoded.isTyped === false || decoded.origin === 'unserved' ? undefined : { ...rest, object: decoded.object };
  }
}

/** Negative for an object of another cluster. */
function fitness({ origin, location: { set, folder } }: Placed, asker: FileLocation): number {
  if (origin === 'input') return set === asker.set ? 3 + nearness(folder, asker.folder) : -1;
  if (origin === 'live') return 2;
  return set === asker.set ? 1 : set === undefined ? 0 : -1;
}
