// One release of Kubernetes. All other code asks it by name what it does, and never compares a version.
import { getOrCreate } from '../object/maps.js';
import {
  CEL_LIBRARIES,
  type CelLibrary,
  CHANGES,
  type Change,
  DEPRECATED_KINDS,
  LIBRARY_GATES,
  REMOVED_DRIVERS,
  type RemovedDriver,
} from './changes.js';
import type { TypeExpression } from './data-format.js';
import { FEATURE_GATES, type FeatureGate, type GateDefault, type GateSettings } from './feature-gates.js';
import { BUILT_IN_KINDS, SCHEMA_DATA, type ServedKind } from './kinds.js';
import { minorOf, NEWEST_MINOR, OLDEST_MINOR, versionNamed } from './version.js';

export type Feature = FeatureGate | Change;

/** Each minor version in which the feature changes, oldest first, and its state from there. */
function historyOf(feature: Feature): [minor: number, state: GateDefault][] {
  if (feature in CHANGES) return [[CHANGES[feature as Change], 'locked']];
  const defaults: Record<number, GateDefault> = FEATURE_GATES[feature as FeatureGate];
  return Object.entries(defaults).map(([minor, state]) => [Number(minor), state]);
}

export class Release {
  /** Such as `1.34`. */
  readonly version: string;
  readonly kinds: readonly ServedKind[];
  readonly #minor: number;
  readonly #gates: GateSettings;
  /** The features that were asked for: on, off, or null for one that came later. */
  readonly #features = new Map<Feature, boolean | null>();

  /** A setting of a gate that this release lacks, or has locked, has no effect. */
  constructor(minor: number, gates: GateSettings = {}) {
    this.#minor = minor;
    this.#gates = gates;
    this.version = versionNamed(minor);
    this.kinds = BUILT_IN_KINDS.filter(({ first, last }) => first <= minor && minor <= last);
  }

  /** Whether the gate is on, or the change has been made. */
  has(feature: Feature): boolean {
    return this.#stateOf(feature) === true;
  }

  /** Whether it has the gate at all. A gate that is off can change a verdict too, as by dropping what was refused. */
  knows(gate: FeatureGate): boolean {
    return this.#stateOf(gate) !== null;
  }

  /** Whether a cluster can choose the state of the gate. */
  canSwitch(gate: FeatureGate): boolean {
    return typeof this.#defaultOf(gate) === 'boolean';
  }

  /** For a message about a gate that is off: where it is on. */
  whereOn(gate: FeatureGate): string {
    if (this.#defaultOf(gate)) return 'the config switches it off';
    const [minor] = historyOf(gate).find(([since, state]) => state && since > this.#minor) ?? [];
    return minor ? `it is on from Kubernetes ${versionNamed(minor)}` : 'no release has it on by default yet';
  }

  /** `isStored` is for an expression that the stored object already has. */
  allows(library: CelLibrary, isStored = false): boolean {
    const gate = LIBRARY_GATES[library];
    if (gate && !isStored) return this.has(gate);
    return CEL_LIBRARIES[library] <= this.#minor + (isStored ? 1 : 0);
  }

  /** Undefined unless this release has deprecated the kind. */
  deprecationOf({ apiVersion, kind }: ServedKind): { since: string; successor: string } | undefined {
    const [minor = Infinity, successor = ''] = DEPRECATED_KINDS.get(`${apiVersion} ${kind}`) ?? [];
    return minor <= this.#minor ? { since: versionNamed(minor), successor } : undefined;
  }

  fieldsOf(struct: string): [field: string, type: TypeExpression][] {
    return Object.entries(SCHEMA_DATA.types[struct] ?? {}).flatMap(([field, spans]) => {
      const type =
        typeof spans === 'string'
          ? spans
          : spans.find(([first, last]) => first <= this.#minor && this.#minor <= last)?.[2];
      return type ? [[field, type]] : [];
    });
  }

  /** For a field that this release lacks: the later version that brings it, or the last one that had it. */
  versionWith(struct: string, field: string): { version: string; isLater: boolean } | undefined {
    const fields = SCHEMA_DATA.types[struct] ?? {};
    const spans = Object.hasOwn(fields, field) ? fields[field] : undefined;
    if (!Array.isArray(spans) || !spans[0]) return undefined;
    const [first, last] = spans[0];
    return { version: versionNamed(first > this.#minor ? first : last), isLater: first > this.#minor };
  }

  #stateOf(feature: Feature): boolean | null {
    let state = this.#features.get(feature);
    if (state === undefined) {
      const usual = this.#defaultOf(feature);
      state = typeof usual === 'boolean' ? (this.#gates[feature as FeatureGate] ?? usual) : usual ? true : null;
      this.#features.set(feature, state);
    }
    return state;
  }

  #defaultOf(feature: Feature): GateDefault | undefined {
    return historyOf(feature).findLast(([minor]) => minor <= this.#minor)?.[1];
  }
}

const releases = new Map<number, Release>();

/** For the minor version that a cluster reports: the release to check as, and whether that is the cluster's own. */
export function nearestRelease(minor: number): { release: Release; isExact: boolean; reported: string } {
  const nearest = Math.min(Math.max(minor, OLDEST_MINOR), NEWEST_MINOR);
  const release = getOrCreate(releases, nearest, () => new Release(nearest));
  return { release, isExact: nearest === minor, reported: versionNamed(minor) };
}

/** The supported release nearest to a version such as `1.34` or `v1.34.3-eks-1`. With none, the newest. */
export function releaseOf(version = '', gates: GateSettings = {}): Release {
  const { release } = nearestRelease(minorOf(version));
  return Object.keys(gates).length === 0 ? release : new Release(minorOf(release.version), gates);
}

/** For a message: the first version that has the feature by default. Some supported one must. */
export function firstVersionWith(feature: Feature): string {
  const [minor] = historyOf(feature).find(([, isOn]) => isOn) as [number, true];
  return versionNamed(minor);
}

/** Undefined if no supported version accepts the library in a new expression. */
export function firstVersionAllowing(library: CelLibrary): string | undefined {
  return CEL_LIBRARIES[library] <= NEWEST_MINOR ? versionNamed(CEL_LIBRARIES[library]) : undefined;
}

export function firstVersionWithout(driver: RemovedDriver): string {
  return versionNamed(REMOVED_DRIVERS[driver]);
}
