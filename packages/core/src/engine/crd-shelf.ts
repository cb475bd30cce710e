import { groupKind } from '../object/identity.js';
import { getOrCreate } from '../object/maps.js';
import type { CustomKind } from '../schema/custom/custom-kind.js';

export interface Whereabouts {
  /** Undefined outside every set. */
  set: string | undefined;
  /** With "/" after each name. */
  folder: string;
}

export type CrdOrigin = 'input' | 'supplied' | 'existing' | 'own';

interface Candidate extends Whereabouts {
  custom: CustomKind;
  origin: CrdOrigin;
}

/** Every CRD at hand. A repository may hold several of one kind, such as one for each environment. */
export class CrdShelf {
  readonly #candidates = new Map<string, Candidate[]>();
  readonly #groupsByKind = new Map<string, Set<string>>();
  readonly #chosen = new Map<string, CustomKind>();

  add(custom: CustomKind, origin: CrdOrigin, { set, folder }: Whereabouts): void {
    getOrCreate(this.#candidates, groupKind(custom), () => []).push({ custom, origin, set, folder });
    getOrCreate(this.#groupsByKind, custom.kind, () => new Set()).add(custom.group);
    this.#chosen.clear();
  }

  knowsKind(group: string | undefined, kind: string): boolean {
    return group === undefined ? this.#groupsByKind.has(kind) : this.#candidates.has(groupKind({ group, kind }));
  }

  /** The one that the object's cluster will have. Between equals the later wins, as it would when applied. */
  find(kindAndGroup: string, asker: Whereabouts): CustomKind | undefined {
    const candidates = this.#candidates.get(kindAndGroup);
    if (!candidates || candidates.length === 1) return candidates?.[0]?.custom;
    const key = JSON.stringify([kindAndGroup, asker.set, asker.folder]);
    const fitter = (best: Candidate, next: Candidate): Candidate =>
      fitness(next, asker) >= fitness(best, asker) ? next : best;
    return getOrCreate(this.#chosen, key, () => candidates.reduce(fitter).custom);
  }

  kindsOf(group: string): string[] {
    return [...this.#groupsByKind].filter(([, groups]) => groups.has(group)).map(([kind]) => kind);
  }
}

function fitness({ origin, set, folder }: Candidate, asker: Whereabouts): number {
  if (origin === 'own') return 0.5;
  if (origin === 'supplied') return 3;
  if (origin === 'input') return set === asker.set ? 4 + nearness(folder, asker.folder) : Number(set === undefined);
  return set === undefined || set === asker.set ? 2 : 0;
}

/** The folders that both paths start with, and a half more if the CRD's folder holds the object's. */
function nearness(crdFolder: string, objectFolder: string): number {
  let shared = 0;
  for (let at = 0; at < crdFolder.length && crdFolder[at] === objectFolder[at]; at++)
    if (crdFolder[at] === '/') shared++;
  return shared + (objectFolder.startsWith(crdFolder) ? 0.5 : 0);
}
