// Finds the clusters of a repository with no config: each starts at Flux or Argo CD objects that nothing else delivers.

import type { ManifestFile } from '../../manifest/file.js';
import { joined, UNDELIVERED } from '../../manifest/unknowns.js';
import { identityKey } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { declaredIn } from '../declared.js';
import type { Lookups } from '../tool.js';
import { isWithin, sharedNames } from '../tree.js';
import { holdsItsDeclaration } from './aliases.js';
import { atHandIn, type Cluster, settle } from './cluster.js';
import { isLeftOver } from './doubts.js';
import { type Group, groupsOf, pathsOf, type Start, type Unit } from './groups.js';
import { Inventory, layered } from './inventory.js';
import { HERE, type Repository } from './pass.js';
import type { Alias } from './supply.js';
import { isOfFlux } from './tools.js';

const MAX_ROUNDS = 3;
/** The folders in one of these are a cluster each, whatever they hold. */
const CLUSTER_FOLDER = /^(.*?(?:^|\/)(?:clusters?|envs?|environments?|overlays)\/)([^/]+)/;

const ENVIRONMENT = /(?<![a-z])(?:prod(?:uction)?|prd|stag(?:e|ing)|stg|dev(?:elopment)?|test|qa|uat|local)(?![a-z])/i;

interface Undelivered {
  unit: Unit;
  files: ManifestFile[];
  /** The same files, marked as what no cluster is known to get. */
  doubted: ManifestFile[];
}

export class Discovery {
  clusters: Cluster[] = [];
  readonly #loaded = new Map<Unit, ManifestFile[]>();
  /** Every group asks for it, so it is kept until the clusters or the loaded units change. */
  #undelivered: Undelivered[] | undefined;
  readonly #aliases: Alias[] = [];
  readonly #identities = new WeakMap<Cluster, Set<string>>();

  private constructor(
    readonly units: readonly Unit[],
    private readonly repository: Repository,
    private readonly existing: Inventory,
  ) {}

  /** What is downloaded may name more to download. */
  static async of(
    units: readonly Unit[],
    repository: Repository,
    existing: readonly ManifestFile[],
  ): Promise<Discovery> {
    const discovery = new Discovery(units, repository, new Inventory(existing));
    await discovery.#settle([]);
    while (await repository.supply.fetch(discovery.clusters.flatMap(({ pass }) => pass.wishes))) {
      await discovery.#settle(discovery.clusters);
      if (discovery.#findAliasesInDownloads()) await discovery.#settle([]);
    }
    return discovery;
  }

  /** Whether a cluster gets it, so that it is not to be checked by itself. */
  isDelivered(unit: Unit, clusters: readonly Cluster[] = this.clusters): boolean {
    return clusters.some(({ inputs, group }) => {
      // A chart that is rendered with values of our choice does not rule out its other environments.
      const isGuess = group.starts.some((start) => start.unit.kind === 'chart');
      return inputs.has((isGuess ? (unit.valuesFile ?? unit.marker) : unit.marker).real);
    });
  }

  /** What is at hand for a group besides its own objects, the nearest first. */
  othersFor(group: Group): Lookups {
    const own = this.clusters.find((cluster) => cluster.group.name === group.name);
    this.#undelivered ??= this.#findUndelivered();
    const undelivered = this.#undelivered
      .map((one) => ({ one, nearness: sharedNames(one.unit.marker.path, group.name).length }))
      .sort((a, b) => b.nearness - a.nearness)
      .map(({ one }) => one);
    const anywhere = new Inventory(undelivered.flatMap(({ doubted }) => doubted));
    const folder = group.starts[0]?.unit.folder ?? '';
    const isBeside = (unit: Unit): boolean => isWithin(unit.folder, folder) || isWithin(folder, unit.folder);
    const beside = new Inventory(undelivered.flatMap(({ unit, files }) => (isBeside(unit) ? files : [])));
    const neighbours = this.clusters.filter(
      (other) => own && other !== own && !own.isBootstrapped && (other.isBootstrapped || this.mayBeOne(own, other)),
    );
    return layered([
      this.existing,
      // Another environment's values would be worse than none.
      {
        find: (type, ...rest) => (type.group === '' ? beside : anywhere).find(type, ...rest),
        list: (type) => anywhere.list(type),
      },
      ...neighbours.map((other) => layered([other.pass.received(HERE), atHandIn(other.group, layered([]))])),
    ]);
  }

  #findUndelivered(): Undelivered[] {
    const inGroups = new Set(this.clusters.flatMap((cluster) => [...cluster.group.files.keys()]));
    return [...this.#loaded]
      .filter(([unit]) => !unit.isStray && !inGroups.has(unit) && !this.isDelivered(unit))
      .map(([unit, files]) => ({
        unit,
        files,
        doubted: files.map((file) => ({ ...file, unknowns: joined(file.unknowns, UNDELIVERED) })),
      }));
  }

  /** An Application that lacks the values to render a chart still tells where the chart goes. */
  likelyNamespaceOf({ starts: [start] }: Group): string | undefined {
    if (start?.unit.kind !== 'chart') return undefined;
    const all = this.clusters.flatMap(({ pass }) => pass.deliveries);
    const naming = all.find(({ deliverer }) => pathsOf(deliverer).includes(start.unit.folder));
    return stringAt(naming?.deliverer.object, 'spec', 'destination', 'namespace') || undefined;
  }

  /** Whether nothing speaks against their being one cluster. */
  mayBeOne(one: Cluster, other: Cluster): boolean {
    const [first, second] = [one, other].map(({ group }) => CLUSTER_FOLDER.exec(group.name));
    if (first && second && first[1] === second[1] && first[2] !== second[2]) return false;
    const theirs = this.#identitiesOf(other);
    return ![...this.#identitiesOf(one)].some((key) => theirs.has(key));
  }

  /** Each application may well declare its Namespace, so those do not count. */
  #identitiesOf(cluster: Cluster): Set<string> {
    return getOrCreate(this.#identities, cluster, () => {
      const { group, pass } = cluster;
      const delivered = pass.parts.flatMap(({ files, destination }) => (destination === HERE ? files : []));
      const firsts = group.starts.map(({ deliverer }) => deliverer);
      // Applications that name one destination are likelier to clash there than to be for two clusters.
      const mayClash =
        !firsts.some(isOfFlux) && !ENVIRONMENT.test([group.name, ...firsts.map(({ id }) => id.name)].join('/'));
      const objects = [...firsts, ...(mayClash ? [] : delivered.flatMap(declaredIn))];
      return new Set(objects.filter(({ id }) => id.name && id.kind !== 'Namespace').map(({ id }) => identityKey(id)));
    });
  }

  /** What a cluster may look up depends on what the others take, so it may take a second round. */
  async #settle(earlier: readonly Cluster[]): Promise<void> {
    for (let round = 1; round <= MAX_ROUNDS; round++) if (await this.#findClusters(earlier)) break;
  }

  #findAliasesInDownloads(): boolean {
    const own = this.clusters
      .flatMap(({ pass }) => pass.downloaded)
      .filter((one) => holdsItsDeclaration(one, one.tree, this.repository.home));
    this.#aliases.push(...own.map(({ address }) => ({ url: address.url, folder: '' })));
    return own.length > 0;
  }

  /** False if a cluster would now find something else. */
  async #findClusters(earlier: readonly Cluster[]): Promise<boolean> {
    const aliases = this.#aliases.length;
    const found: Cluster[] = [];
    const tried = new Set<Unit>();
    // Most kustomizations are delivered, and need no render of their own.
    for (const isDue of [(unit: Unit): boolean => unit.kind === 'file' || unit.mayStartCluster, (): boolean => true]) {
      const due = this.units.filter((unit) => isDue(unit) && !tried.has(unit) && !this.isDelivered(unit, found));
      const files = await Promise.all(due.map((unit) => this.#loaded.get(unit) ?? unit.load()));
      const loaded = new Map(due.map((unit, index) => [unit, files[index] ?? []]));
      for (const [unit, own] of loaded) this.#loaded.set(unit, own);
      this.#undelivered = undefined;
      for (const group of groupsOf(loaded)) {
        const starts = group.starts.filter(({ unit }) => !this.isDelivered(unit, found));
        if (starts.length === 0) continue;
        const same = earlier.find((cluster) => areSame(cluster.group.starts, starts));
        found.push(await settle({ ...group, starts }, this.repository, this.#aliases, this.othersFor(group), same));
      }
      for (const unit of due) tried.add(unit);
    }
    const isSpare = (cluster: Cluster): boolean =>
      cluster.group.starts.every(({ unit }) =>
        this.isDelivered(
          unit,
          found.filter((other) => other !== cluster),
        ),
      );
    for (const cluster of found.toReversed()) if (isSpare(cluster)) found.splice(found.indexOf(cluster), 1);
    this.clusters = found.filter((cluster) => !isLeftOver(cluster, found));
    this.#undelivered = undefined;
    const isStale = ({ pass, group }: Cluster): boolean => pass.isStale(atHandIn(group, this.othersFor(group)));
    return this.#aliases.length === aliases && !this.clusters.some(isStale);
  }
}

function areSame(starts: readonly Start[], others: readonly Start[]): boolean {
  const isSame = ({ unit, deliverer }: Start, index: number): boolean =>
    unit === others[index]?.unit && deliverer.object === others[index].deliverer.object;
  return starts.length === others.length && starts.every(isSame);
}
