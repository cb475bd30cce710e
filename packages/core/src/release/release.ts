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
import { builtInKindsIn, type ClusterApis } from './cluster-apis.js';
import type { TypeExpression } from './data-format.js';
import { FEATURE_GATES, type FeatureGate, type GateDefault, type GateSettings } from './feature-gates.js';
import {
  ATOMIC_STRUCTS,
  BUILT_IN_KINDS,
  gateOfApi,
  kindsServedIn,
  kindsTurnedOnIn,
  prereleaseEndOf,
  SCHEMA_DATA,
  type ServedKind,
} from './kinds.js';
import { minorOf, NEWEST_MINOR, nearestVersion, versionNamed } from './version.js';

export type Feature = FeatureGate | Change;

/** Each minor version in which the feature changes, oldest first, and its state from there. */
function historyOf(feature: Feature): [minor: number, state: GateDefault][] {
  if (feature in CHANGES) return [[CHANGES[feature as Change], 'locked']];
  const defaults: Record<number, GateDefault> = FEATURE_GATES[feature as FeatureGate];
  return Object.entries(defaults).map(([minor, state]) => [Number(minor), state]);
}

/** A release in which something differs. */
interface OtherVersion {
  version: string;
  isLater: boolean;
}

export class Release {
  /** The known version whose rules it has, such as `1.34`. */
  readonly version: string;
  /** The version that it stands for, which may be unknown. */
  readonly targetVersion: string;
  /** What a message says has or lacks a kind or field: `Kubernetes 1.34`, or `the cluster`. */
  readonly serverName: string;
  readonly kinds: readonly ServedKind[];
  /** False if the version is unknown, and no cluster of it tells what it serves. */
  readonly knowsAllKinds: boolean;
  readonly #minor: number;
  readonly #gates: GateSettings;
  readonly #cluster: ClusterApis | undefined;
  /** The features that were asked for: on, off, or null for one that came later. */
  readonly #features = new Map<Feature, boolean | null>();

  /** A setting of a gate that this release lacks, or has locked, has no effect. */
  constructor(minor: number, gates: GateSettings = {}, cluster?: ClusterApis) {
    this.targetVersion = versionNamed(minor);
    this.version = nearestVersion(this.targetVersion);
    this.#minor = minorOf(this.version);
    this.#gates = gates;
    this.#cluster = cluster;
    this.serverName = this.#isOfCluster ? 'the cluster' : `Kubernetes ${this.version}`;
    this.kinds = cluster
      ? builtInKindsIn(this.targetVersion, cluster)
      : [...kindsServedIn(this.#minor), ...kindsTurnedOnIn(this.#minor, gates)];
    this.knowsAllKinds = this.targetVersion === this.version || this.#isOfCluster;
  }

  /** Whether the gate is on, or the change has been made. */
  has(feature: Feature): boolean {
    return this.#stateOf(feature) === true;
  }

  /** Whether it has the gate at all. A gate that is off can change a verdict too, as by dropping what was refused. */
  knows(gate: FeatureGate): boolean {
    return this.#stateOf(gate) !== null;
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
    const told = this.#toldOf(struct);
    if (told) return Object.entries(told);
    return Object.entries(SCHEMA_DATA.types[struct] ?? {}).flatMap(([field, spans]) => {
      const type =
        typeof spans === 'string'
          ? spans
          : spans.find(([first, last]) => first <= this.#minor && this.#minor <= last)?.[2];
      return type ? [[field, type]] : [];
    });
  }

  /** False if the version is unknown, and no cluster of it describes the struct. */
  knowsAllFieldsOf(struct: string): boolean {
    return this.targetVersion === this.version || this.#toldOf(struct) !== undefined;
  }

  /** Whether server-side apply replaces the struct whole. */
  isAtomic(struct: string): boolean {
    return ((this.#toldOf(struct) && this.#cluster?.schema?.atomic) || ATOMIC_STRUCTS).has(struct);
  }

  /** For a field that this release lacks: the later version that brings it, or the last one that had it. */
  versionWith(struct: string, field: string): OtherVersion | undefined {
    const fields = SCHEMA_DATA.types[struct] ?? {};
    const spans = Object.hasOwn(fields, field) ? fields[field] : undefined;
    return Array.isArray(spans) ? this.#nearestOf(spans.map(([first, last]) => ({ first, last }))) : undefined;
  }

  /**
   * For a kind that this release does not serve: the later version that does, or the last one that could.
   * @param atAnyVersion falls back on the kind under another apiVersion
   */
  versionServing(
    type: Pick<ServedKind, 'apiVersion' | 'kind'>,
    atAnyVersion: boolean,
  ): (OtherVersion & { apiVersion: string }) | undefined {
    const { apiVersion } = type;
    const end = prereleaseEndOf(type) ?? Number.POSITIVE_INFINITY;
    if (end <= minorOf(this.targetVersion)) return { apiVersion, version: versionNamed(end - 1), isLater: false };
    const ofKind = BUILT_IN_KINDS.filter(({ kind }) => kind === type.kind);
    return (
      this.#nearestOf(ofKind.filter((one) => one.apiVersion === apiVersion)) ??
      (atAnyVersion ? this.#nearestOf(ofKind.filter(({ first }) => first > this.#minor)) : undefined)
    );
  }

  /** For a kind that this release does not serve: the gate with which it would. A cluster tells for itself. */
  gateServing(type: Pick<ServedKind, 'apiVersion' | 'kind'>): FeatureGate | undefined {
    const isOver = (prereleaseEndOf(type) ?? Number.POSITIVE_INFINITY) <= this.#minor;
    return this.#cluster || isOver ? undefined : gateOfApi(type, this.#minor);
  }

  #nearestOf<Span extends { first: number; last: number }>(spans: Span[]): (Span & OtherVersion) | undefined {
    const later = spans.find(({ first }) => first > this.#minor);
    if (later) return { ...later, version: versionNamed(later.first), isLater: true };
    const earlier = spans.findLast(({ last }) => last < this.#minor);
    return earlier && { ...earlier, version: versionNamed(earlier.last), isLater: false };
  }

  get #isOfCluster(): boolean {
    return this.#cluster?.version === this.targetVersion;
  }

  /** A cluster of another release tells only of the structs that are not embedded, as of a beta API. */
  #toldOf(struct: string): Record<string, TypeExpression> | undefined {
    const told = this.#cluster?.schema?.types.get(struct);
    return told && (this.#isOfCluster || !SCHEMA_DATA.types[struct]) ? told : undefined;
  }

  #stateOf(feature: Feature): boolean | null {
    let state = this.#features.get(feature);
    if (state === undefined) {
      const usual = this.#defaultOf(feature);
      if (usual === undefined) state = null;
      else state = usual === 'locked' || (this.#gates[feature as FeatureGate] ?? usual);
      this.#features.set(feature, state);
    }
    return state;
  }

  #defaultOf(feature: Feature): GateDefault | undefined {
    return historyOf(feature).findLast(([minor]) => minor <= this.#minor)?.[1];
  }
}

const DEFAULT_GATES: GateSettings = {};
const releases = new WeakMap<GateSettings, Map<string, Release>>();

/** For a version such as `1.34` or `v1.34.3-eks-1`. With none, the newest. */
export function releaseOf(version = '', gates = DEFAULT_GATES, cluster?: ClusterApis): Release {
  if (cluster) return new Release(minorOf(version), gates, cluster);
  const byVersion = getOrCreate(releases, gates, () => new Map());
  return getOrCreate(byVersion, version, () => new Release(minorOf(version), gates));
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
