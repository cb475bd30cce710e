// What a kustomization draws on, directly or through others. It is known before Kustomize runs.
import { join, relative, resolve } from 'node:path';
import type { RemoteRepository } from '../../delivery/remote.js';
import type { Tree } from '../../delivery/tree.js';
import { holdsFluxKustomization, KUSTOMIZATION_NAMES } from '../../manifest/recognize.js';
import { Source } from '../../manifest/source.js';
import type { FieldPath } from '../../object/field-path.js';
import type { Json, JsonObject } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { isFile, lookAt, mapsAt, mapsIn } from '../disk.js';
import { CHART_FILE, isInside } from '../paths.js';
import { readSource } from '../read-source.js';
import {
  chartFolderOf,
  helmChartsOf,
  isChartGenerator,
  isForeign,
  type Mention,
  mentionsOfKustomization,
  mentionsOfPlugin,
  textOf,
} from './mentions.js';

const DOWNLOAD = /^https?:/i;
const GIT_REPOSITORY = /^(?:git::|[a-z][a-z\d+.-]*:\/\/|github\.com[/:]|[a-z][a-z\d-]*@)/i;

/** Every path here is a real one. */
export interface Kustomization {
  folder: string;
  /** The name of its file. */
  name: string;
  isComponent: boolean;
  content: JsonObject;
  /** Why it cannot be read. */
  fault?: string;
}

/** An entry of a kustomization. */
export interface Slot {
  owner: Kustomization;
  at: FieldPath;
}

/** The file, or the folder of a repository, that a URL leads to. */
export interface Graft {
  tree: Tree;
  path: string;
  repository?: RemoteRepository;
}

/** Undefined for a target that is no URL, or is not at hand. */
export type Grafts = (mention: Mention, owner: Kustomization) => Graft | undefined;

/** What an entry leads to. The files that a plugin's config names have the entry of that config. */
export interface Use extends Mention, Slot {
  /** Inline YAML is `absent`. A URL is `remote` unless it has a graft. */
  kind: 'file' | 'folder' | 'remote' | 'absent';
  /** With its links. */
  location: string;
  real: string;
  graft?: Graft;
}

/** The config of a generator, a transformer or a validator. */
export interface PluginUse extends Slot {
  config: JsonObject;
  /** The real path of its file, and its index among the maps there. Inline, it has no file. */
  file?: string;
  index: number;
}

export interface Dependencies {
  /** The kustomizations that it includes, at any depth. It is among them only in a cycle. */
  included: Set<Kustomization>;
  files: Set<string>;
  /** The files that Kustomize parses, as against those that a generator only copies. */
  interpreted: Set<string>;
  /** The files that lie outside the folder of the kustomization that names them. */
  outside: string[];
  uses: Use[];
  plugins: PluginUse[];
  /** The folders of the charts that it renders, whether they are there or not. */
  charts: string[];
  /** The remote base that each kustomization is a part of. */
  homes: Map<Kustomization, Graft>;
}

export class Kustomizations {
  readonly #byFolder = new Map<string, { found?: Kustomization }>();
  readonly #dependencies = new WeakMap<Kustomization, Dependencies>();

  /** Faults name files from the working folder, given as a real path. */
  constructor(private readonly cwd: string) {}

  at(folder: string): Kustomization | undefined {
    return getOrCreate(this.#byFolder, folder, () => ({ found: this.#read(folder) })).found;
  }

  dependenciesOf(start: Kustomization, grafts?: Grafts): Dependencies {
    if (grafts) return new DependencyWalk(this, start, grafts).found;
    return getOrCreate(this.#dependencies, start, () => new DependencyWalk(this, start).found);
  }

  /** The kustomizations that none of the others includes, and one of each cycle, so that Kustomize reports the cycle. */
  outermost(all: readonly Kustomization[]): Kustomization[] {
    const included = new Set(all.flatMap((one) => [...this.dependenciesOf(one).included]));
    const tops = all.filter((one) => !included.has(one));
    const reached = new Set(tops.flatMap((top) => [top, ...this.dependenciesOf(top).included]));
    for (const one of all) {
      if (reached.has(one) || !this.dependenciesOf(one).included.has(one)) continue;
      tops.push(one);
      for (const other of this.dependenciesOf(one).included) reached.add(other);
    }
    return tops;
  }

  #read(folder: string): Kustomization | undefined {
    const name = KUSTOMIZATION_NAMES.find((candidate) => isFile(join(folder, candidate)));
    if (name === undefined) return undefined;
    const { source, problem } = readSource(join(folder, name), relative(this.cwd, join(folder, name)));
    if (holdsFluxKustomization(source.text)) return undefined;
    const { maps, fault } = mapsIn(source);
    const [content = {}] = maps;
    const isComponent = textOf(content, 'kind') === 'Component';
    return { folder, name, isComponent, content, fault: problem ? `${source.file}: ${problem.message}` : fault };
  }
}

class DependencyWalk {
  readonly found: Dependencies = {
    included: new Set(),
    files: new Set(),
    interpreted: new Set(),
    outside: [],
    uses: [],
    plugins: [],
    charts: [],
    homes: new Map(),
  };
  readonly #visited = new Set<string>();

  constructor(
    private readonly kustomizations: Kustomizations,
    private readonly start: Kustomization,
    private readonly grafts?: Grafts,
  ) {
    this.#visit(start);
  }

  /** With `user`, its resources are the configs of plugins, which that entry runs. */
  #visit(owner: Kustomization, user?: Slot): void {
    const { folder, name, content } = owner;
    const key = `${folder}\0${user?.owner.folder}`;
    if (this.#visited.has(key)) return;
    this.#visited.add(key);
    this.found.files.add(lookAt(join(folder, name))?.real ?? join(folder, name));
    for (const { value } of helmChartsOf(content)) this.#addChart(value, owner);
    for (const mention of mentionsOfKustomization(content)) {
      const { role, at } = mention;
      this.#follow(mention, owner, role === 'plugin' ? { owner, at } : role === 'resource' ? user : undefined);
    }
  }

  #follow(mention: Mention, owner: Kustomization, user?: Slot): void {
    const { role, target } = mention;
    const graft = this.grafts?.(mention, owner);
    const home = graft ?? this.found.homes.get(owner);
    const location = graft ? join(graft.tree.top, graft.path) : resolve(owner.folder, target);
    const onDisk = !graft && DOWNLOAD.test(target) ? undefined : lookAt(location);
    // Nothing outside its repository is there for a remote base.
    const found = onDisk && (!home || isInside(onDisk.real, home.tree.top)) ? onDisk : undefined;
    const isFileOnly = role === 'data' || role === 'content';
    const note = (kind: Use['kind']): void =>
      void this.found.uses.push({ ...mention, owner, kind, location, real: found?.real ?? location, graft });
    if (found?.stats.isFile()) {
      note('file');
      this.found.files.add(found.real);
      if (role !== 'content') this.found.interpreted.add(found.real);
      if (!isInside(found.real, owner.folder)) this.found.outside.push(found.real);
      if (user) this.#followPlugins(mapsAt(found.real), user, found.real);
    } else if (!graft && ((isFileOnly ? DOWNLOAD : GIT_REPOSITORY).test(target) || DOWNLOAD.test(target))) {
      note('remote');
    } else if (found) {
      note('folder');
      const included = isFileOnly ? undefined : this.kustomizations.at(found.real);
      if (!included) return;
      if (home && included !== this.start && !this.found.included.has(included)) this.found.homes.set(included, home);
      this.found.included.add(included);
      this.#visit(included, user);
    } else {
      note('absent');
      if (user && role === 'plugin') this.#followPlugins(mapsIn(new Source('', target)).maps, user);
    }
  }

  #followPlugins(configs: JsonObject[], user: Slot, file?: string): void {
    for (const [index, config] of configs.entries()) {
      this.found.plugins.push({ ...user, config, file, index });
      if (isChartGenerator(config)) this.#addChart(config, user.owner);
      // In the config of another's plugin, a field such as `path` may mean anything.
      const isSure = ({ target }: Mention): boolean => !isForeign(config) || isFile(join(user.owner.folder, target));
      for (const mention of mentionsOfPlugin(config).filter(isSure))
        this.#follow({ ...mention, at: user.at }, user.owner);
    }
  }

  #addChart(chart: Json, { folder, content }: Kustomization): void {
    const location = resolve(folder, ...chartFolderOf(chart, content));
    const real = lookAt(location)?.real ?? location;
    this.found.charts.push(real);
    this.found.files.add(join(real, CHART_FILE));
  }
}
