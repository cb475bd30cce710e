// The places where a cluster may start: the Flux and Argo CD objects that are in plain sight, by the folder that holds them.
import type { InputPath, ManifestFile } from '../../manifest/file.js';
import { identityKey } from '../../object/identity.js';
import { groupBy } from '../../object/maps.js';
import type { Declared } from '../declared.js';
import { isWithin, treePath } from '../tree.js';
import { Inventory } from './inventory.js';
import { deliverersIn, toolOf } from './tools.js';

/** What a check would take as it is, if nothing delivered it. */
export interface Unit {
  /** A stream, such as standard input, comes from no known repository. */
  kind: 'file' | 'kustomization' | 'chart' | 'stream';
  /** The file itself, or the one that makes its folder a kustomization or a chart. */
  marker: InputPath;
  /** Its folder, as a path of the repository's tree. */
  folder: string;
  /** For a chart, the values of one of its environments. */
  valuesFile?: InputPath;
  /** It lies beside a kustomization that does not use it. */
  isStray?: boolean;
  /** Why it may well be applied in another form than this. */
  doubt?: string;
  /** Its text has the name of a kind that may deliver other Flux or Argo CD objects. */
  mayStartCluster: boolean;
  load(): Promise<ManifestFile[]>;
}

export interface Start {
  deliverer: Declared;
  unit: Unit;
}

/** What is surely applied to one cluster together. */
export interface Group {
  /** From the config's folder. */
  name: string;
  files: Map<Unit, ManifestFile[]>;
  starts: Start[];
}

export function groupsOf(loaded: ReadonlyMap<Unit, ManifestFile[]>): Group[] {
  const keyOf = (unit: Unit): unknown => (unit.kind === 'file' ? unit.folder : unit);
  const groupOf = (units: Unit[], name: string): Group => {
    const files = new Map(units.map((unit) => [unit, loaded.get(unit) ?? []]));
    const starts = [...files].flatMap(([unit, own]) => startsIn(unit, new Inventory(own)));
    return { name, files, starts };
  };
  const groups = [...groupBy(loaded.keys(), keyOf).values()].flatMap((units) => {
    const whole = groupOf(units, nameOf(units[0] as Unit));
    // A file for each cluster gives its first object the same name in each.
    const byKey = groupBy(whole.starts, ({ deliverer }) => identityKey(deliverer.id));
    const isRepeated = [...byKey.values()].some((same) => new Set(same.map(({ unit }) => unit)).size > 1);
    return isRepeated && !isClusterFolder(whole.name)
      ? units.map((unit) => groupOf([unit], unit.marker.path))
      : [whole];
  });
  return outermostFirst(groups.filter(({ starts }) => starts.length > 0));
}

function startsIn(unit: Unit, inventory: Inventory): Start[] {
  return deliverersIn(inventory)
    .filter((deliverer) => unit.kind !== 'stream' || toolOf(deliverer).standsAlone?.(deliverer, inventory))
    .map((deliverer) => ({ deliverer, unit }));
}

/** By the custom of a folder for each cluster or environment. */
export function isClusterFolder(name: string): boolean {
  return /(?:^|\/)(?:clusters|envs|environments)\/[^/]+$/.test(name);
}

function nameOf({ marker, valuesFile }: Unit): string {
  return valuesFile?.path ?? (marker.path.replace(/\/?(?:(?<![^/])flux-system\/)?[^/]*$/, '') || '.');
}

/** Only a guess, by the paths alone. */
export function seemsToDeliver({ deliverer }: Start, { folder }: Unit): boolean {
  return pathsOf(deliverer).some((path) => isWithin(folder, path));
}

export function pathsOf(deliverer: Declared): string[] {
  return toolOf(deliverer)
    .pathsOf(deliverer)
    .flatMap((path) => treePath(path) ?? []);
}

/** What another delivers need not be followed by itself, so that other goes first. */
function outermostFirst(groups: readonly Group[]): Group[] {
  const paths = new Map(groups.map((group) => [group, group.starts.flatMap(({ deliverer }) => pathsOf(deliverer))]));
  const rankOf = (group: Group): number => {
    const { unit } = group.starts[0] as Start;
    const isCovered = groups.some(
      (other) => other !== group && paths.get(other)?.some((path) => isWithin(unit.folder, path)),
    );
    const isBootstrap = group.starts.some((start) => seemsToDeliver(start, start.unit));
    return (unit.kind === 'chart' ? 3 : 0) + (isBootstrap ? 0 : isCovered ? 2 : 1);
  };
  const ranks = new Map(groups.map((group) => [group, rankOf(group)]));
  return groups.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
}
