// Follows some Flux and Argo CD objects, and then those that they deliver, level by level.

import type { ManifestFile, ServedApi } from '../../manifest/file.js';
import { limit } from '../../manifest/input-rules.js';
import { LIMITS } from '../../manifest/limits.js';
import { placeholderNamesIn } from '../../manifest/placeholders.js';
import { joined, type Unknowns } from '../../manifest/unknowns.js';
import { allOf } from '../../object/attempt.js';
import { identityKey } from '../../object/identity.js';
import { canonicalJson } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import type { Builder } from '../builds.js';
import type { Declared } from '../declared.js';
import { undeliverable } from '../outcomes.js';
import type { Address, Lookups, Opened, Outcome, Surroundings } from '../tool.js';
import type { Tree } from '../tree.js';
import { DeliveredApis } from './delivered-apis.js';
import { pathsOf } from './groups.js';
import { Inventory, layered } from './inventory.js';
import type { Alias, Supply, Wish } from './supply.js';
import { deliverersIn, toolOf } from './tools.js';

/** The cluster that holds the first objects. Any other goes by its name or its address. */
export const HERE = '';
const MAIN_BRANCH = /^(?:refs\/heads\/)?(?:main|master|trunk|HEAD)?$/;

export interface Repository extends Pick<Surroundings, 'builder' | 'home' | 'variables' | 'unpack'> {
  supply: Supply;
}

export interface Part extends Outcome {
  files: readonly ManifestFile[];
  destination: string;
}

export interface Delivery {
  deliverer: Declared;
  /** The cluster that holds the deliverer. */
  cluster: string;
  parent?: Delivery;
  parts: Part[];
  /** The one that its source names, unless that is a usual name for the main one. */
  branch?: string;
  /** For one that the pass started from: where it is delivered in turn, and by what. */
  copy?: { declared: Declared; by: Delivery };
}

/** A repository, an artifact or a bucket that is not known to be this repository. */
export interface Stranger {
  address: Address;
  declaration: Declared;
  asker: Delivery;
}

export interface PassContext {
  repository: Repository;
  aliases: readonly Alias[];
  /** What a lookup finds before the pass has got to it. */
  previous: Pass | undefined;
  atHand: Lookups;
  /** Another pass can follow, so a chart need not be rendered before the CRDs of its cluster are known. */
  mayPutOff: boolean;
}

type Question = (lookups: Lookups) => Declared | Declared[] | undefined;

export class Pass {
  /** Each comes after its parent. */
  readonly deliveries: Delivery[] = [];
  /** Those that are not at hand. */
  readonly strangers: Stranger[] = [];
  readonly downloaded: (Stranger & { tree: Tree })[] = [];
  readonly wishes: Wish[] = [];
  /** The real paths of the folders that are delivered as they are in a revision which is not at hand. */
  readonly awaited: string[] = [];
  readonly #received = new Map<string, Inventory[]>();
  readonly #asked = new Map<string, { cluster: string; question: Question; answer: string }>();
  readonly #followed = new Map<string, Delivery>();
  /** By cluster. */
  readonly #apis: Map<string, DeliveredApis>;
  /** Each tells whether a chart would now see other APIs. */
  readonly #apiChecks: (() => boolean)[] = [];

  /** The deliveries that a pass has put off. Each is put off once. */
  readonly #putOff: Set<string>;

  private constructor(private readonly context: PassContext) {
    this.#putOff = context.previous ? context.previous.#putOff : new Set();
    this.#apis = context.previous ? context.previous.#apis : new Map();
  }

  static async from(starts: readonly Declared[], context: PassContext): Promise<Pass> {
    const pass = new Pass(context);
    let level = starts.flatMap((deliverer) => pass.#admit({ deliverer, cluster: HERE, parts: [] }));
    for (let depth = 1; level.length > 0; depth++) {
      // A level sees only the levels above it, so the order in which renders end changes nothing.
      await allOf(level.map((delivery) => pass.#follow(delivery, depth)));
      level = level.flatMap((delivery) => pass.#receive(delivery));
    }
    return pass;
  }

  get parts(): Part[] {
    return this.deliveries.flatMap(({ parts }) => parts);
  }

  received(cluster: string): Lookups {
    return layered(this.#received.get(cluster) ?? []);
  }

  /** Whether a lookup would now find something else. */
  isStale(atHand: Lookups): boolean {
    if (this.#apiChecks.some((hasChanged) => hasChanged())) return true;
    return [...this.#asked.values()].some(
      ({ cluster, question, answer }) => printOf(question(layered([this.received(cluster), atHand]))) !== answer,
    );
  }

  /** An object that is met again is not followed again, which ends a loop. */
  #admit(delivery: Delivery): Delivery[] {
    const { deliverer, cluster, parent } = delivery;
    const { id } = deliverer;
    const key = (namespace: string): string => `${cluster}\n${identityKey({ ...id, namespace })}`;
    const earlier = this.#followed.get(key(id.namespace)) ?? this.#followed.get(key(''));
    if (earlier && id.name && (earlier.deliverer.id.namespace === id.namespace || !earlier.parent)) {
      if (parent && !earlier.parent) earlier.copy ??= { declared: deliverer, by: parent };
      return [];
    }
    this.#followed.set(key(id.namespace), delivery);
    this.deliveries.push(delivery);
    return [delivery];
  }

  async #follow(delivery: Delivery, depth: number): Promise<void> {
    const { deliverer, cluster } = delivery;
    const { repository, aliases } = this.context;
    let pinned: Tree | undefined;
    const open = async (address: Address, declaration: Declared, isGuess = false): Promise<Opened> => {
      const opened = await repository.supply.open(address, aliases);
      const { tree, wanted } = opened;
      if (wanted && !isGuess) this.wishes.push({ ...opened, wanted });
      if (address.kind === 'chart' || address.kind === 'file') return opened;
      const stranger = { address, declaration, asker: delivery };
      if (!tree) this.strangers.push(stranger);
      else if (repository.supply.isDownload(tree)) this.downloaded.push({ ...stranger, tree });
      const { kind, text = '' } = (address.kind === 'git' && address.revision) || {};
      if (opened.tree === repository.home && (kind === 'branch' || kind === 'name') && !MAIN_BRANCH.test(text))
        delivery.branch = text;
      if (opened.tree?.pin) pinned = opened.tree;
      if (!opened.tree && opened.working) this.awaited.push(...foldersOf(deliverer, opened.working));
      return opened;
    };
    const excess = this.#excessAt(depth);
    const outcomes = excess
      ? [undeliverable(limit, [], excess)]
      : await toolOf(deliverer).follow(deliverer, {
          ...repository,
          ...this.#lookupsIn(cluster),
          builder: this.#builderFor(delivery),
          open,
        });
    const inherited = unknownsPassedOnBy(deliverer);
    delivery.parts = outcomes.map((outcome) => ({
      ...outcome,
      ...(pinned && inWorkingTree(outcome, deliverer, pinned)),
      files: (outcome.files ?? []).map((file) => ({
        ...file,
        pin: pinned?.pin?.name,
        unknowns: joined(inherited, file.unknowns),
      })),
      destination: outcome.destination ?? cluster,
    }));
  }

  #builderFor(delivery: Delivery): Builder {
    const { repository, previous } = this.context;
    const { builder } = repository;
    const deliveredApis = (isAskedFor: (group: string) => boolean): ServedApi[] => {
      // The cluster that gets the chart is known only once it has been followed.
      const look = (): ServedApi[] => {
        const cluster = this.#destinationOf(delivery) ?? (previous ? previous.#destinationOf(delivery) : undefined);
        return this.#apis.get(cluster ?? delivery.cluster)?.seenBy(keyOf(delivery), isAskedFor) ?? [];
      };
      const seen = look();
      this.#apiChecks.push(() => JSON.stringify(look()) !== JSON.stringify(seen));
      return seen;
    };
    const waitsForCrds = (): boolean => {
      if (!this.context.mayPutOff || this.#putOff.has(keyOf(delivery))) return false;
      this.#putOff.add(keyOf(delivery));
      this.#apiChecks.push(() => true);
      return true;
    };
    return { ...builder, helm: (build) => builder.helm({ ...build, deliveredApis, waitsForCrds }) };
  }

  #destinationOf(delivery: Delivery): string | undefined {
    return this.#followed.get(keyOf(delivery))?.parts[0]?.destination;
  }

  #excessAt(depth: number): string | undefined {
    const { deliveryDepth, deliverers } = LIMITS;
    if (depth > deliveryDepth) return `it is delivered through more than the limit of ${deliveryDepth} levels`;
    if (this.deliveries.length <= deliverers) return undefined;
    return `its cluster has more than the limit of ${deliverers} Flux and Argo CD objects to follow`;
  }

  #receive(parent: Delivery): Delivery[] {
    return parent.parts.flatMap(({ files, destination }) => {
      if (files.length === 0) return [];
      const inventory = new Inventory(files);
      getOrCreate(this.#received, destination, () => []).push(inventory);
      getOrCreate(this.#apis, destination, () => new DeliveredApis()).add(files, keyOf(parent));
      return deliverersIn(inventory).flatMap((deliverer) =>
        this.#admit({ deliverer, cluster: destination, parent, parts: [] }),
      );
    });
  }

  #lookupsIn(cluster: string): Lookups {
    const { previous, atHand } = this.context;
    const lookups = layered([this.received(cluster), ...(previous ? [previous.received(cluster)] : []), atHand]);
    const ask = <Answer extends ReturnType<Question>>(key: unknown[], question: (all: Lookups) => Answer): Answer => {
      const found = question(lookups);
      const answer = printOf(found);
      this.#asked.set(JSON.stringify([cluster, ...key, answer]), { cluster, question, answer });
      return found;
    };
    return {
      find: (type, name, namespace) =>
        ask([type.group, type.kind, name, namespace], (all) => all.find(type, name, namespace)),
      list: (type) => ask([type.group, type.kind], (all) => all.list(type)),
    };
  }
}

function keyOf({ cluster, deliverer }: Delivery): string {
  return `${cluster}\n${identityKey(deliverer.id)}`;
}

function foldersOf(deliverer: Declared, tree: Tree): string[] {
  return pathsOf(deliverer)
    .filter(Boolean)
    .map((path) => tree.nameOf(path).real);
}

/** A folder that is delivered as it was in a tag is not checked raw as it is today, without its values and patches. */
function inWorkingTree({ inputs = [], excluded = [] }: Outcome, deliverer: Declared, { top, pin }: Tree): Outcome {
  if (!pin) return {};
  const today = (real: string): string => (real.startsWith(top) ? pin.working.top + real.slice(top.length) : real);
  return { inputs: inputs.map(today), excluded: [...excluded.map(today), ...foldersOf(deliverer, pin.working)] };
}

/** The object that a report has for it. */
export function shownAs({ deliverer, copy }: Delivery): Declared {
  return copy?.declared ?? deliverer;
}

export function rootOf(delivery: Delivery): Delivery {
  return delivery.parent ? rootOf(delivery.parent) : delivery;
}

export function isLoop({ deliveries }: Pass): boolean {
  return deliveries.some((one) => one.copy && rootOf(one.copy.by) === one);
}

const prints = new WeakMap<object, string>();

function printOf(found: ReturnType<Question>): string {
  const all = [found ?? []].flat().map(({ object }) => getOrCreate(prints, object, () => canonicalJson(object)));
  return all.sort().join('\n');
}

/** A placeholder in an object's patches or values reaches what it delivers, and so does a doubt that it is whole. */
function unknownsPassedOnBy(deliverer: Declared): Unknowns {
  const { isPlaceholder, mayBeCompleted } = deliverer.file.unknowns ?? {};
  const text = isPlaceholder ? printOf(deliverer) : '';
  const names = new Set(placeholderNamesIn(text).filter((name) => isPlaceholder?.(name)));
  return { isPlaceholder: names.size > 0 ? (name): boolean => names.has(name) : undefined, mayBeCompleted };
}
