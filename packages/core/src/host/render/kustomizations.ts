// What a kustomization draws on, directly or through others. It is known before Kustomize runs.
import { join, relative, resolve } from 'node:path';
import { holdsFluxKustomization, KUSTOMIZATION_NAMES } from '../../manifest/recognize.js';
import { Source } from '../../manifest/source.js';
import type { JsonObject } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { isFile, lookAt, mapsAt, mapsIn } from '../disk.js';
import { isInside } from '../paths.js';
import { readSource } from '../read-source.js';
import {
  chartHomeOf,
  helmChartsOf,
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

export interface Dependencies {
  /** The kustomizations that it includes, at any depth. It is among them only in a cycle. */
  included: Set<Kustomization>;
  files: Set<string>;
  /** The files that Kustomize parses, as against those that a generator only copies. */
  interpreted: Set<string>;
  /** The files that lie outside the folder of the kustomization that names them. */
  outside: string[];
  remotes: string[];
  /** The folders that `helmCharts` are taken from. */
  chartHomes: string[];
  faults: string[];
}

export class Kustomizations {
  readonly #byFolder = new Map<string, { found?: Kustomization }>();
  readonly #dependencies = new Map<Kustomization, Dependencies>();

  /** Faults name files from the working folder, given as a real path. */
  constructor(private readonly cwd: string) {}

  at(folder: string): Kustomization | undefined {
    return getOrCreate(this.#byFolder, folder, () => ({ found: this.#read(folder) })).found;
  }

  dependenciesOf(start: Kustomization): Dependencies {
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
    remotes: [],
    chartHomes: [],
    faults: [],
  };
  readonly #visited = new Set<string>();

  constructor(
    private readonly kustomizations: Kustomizations,
    start: Kustomization,
  ) {
    this.#visit(start);
  }

  /** With `pluginUser`, its resources are the configs of plugins, which that folder's kustomization runs. */
  #visit({ folder, name, content, fault }: Kustomization, pluginUser?: string): void {
    const key = `${folder}\0${pluginUser}`;
    if (this.#visited.has(key)) return;
    this.#visited.add(key);
    this.found.files.add(lookAt(join(folder, name))?.real ?? join(folder, name));
    if (fault) this.found.faults.push(fault);
    if (helmChartsOf(content).length > 0) this.found.chartHomes.push(resolve(folder, chartHomeOf(content)));
    for (const mention of mentionsOfKustomization(content)) {
      const user = { resource: pluginUser, plugin: folder, content: undefined, data: undefined }[mention.role];
      this.#follow(mention, folder, user);
    }
  }

  #follow({ role, target }: Mention, folder: string, pluginUser?: string): void {
    const found = DOWNLOAD.test(target) ? undefined : lookAt(resolve(folder, target));
    const isFileOnly = role === 'data' || role === 'content';
    if (found?.stats.isFile()) {
      this.found.files.add(found.real);
      if (role !== 'content') this.found.interpreted.add(found.real);
      if (!isInside(found.real, folder)) this.found.outside.push(found.real);
      if (pluginUser) this.#followPlugins(mapsAt(found.real), pluginUser);
    } else if ((isFileOnly ? DOWNLOAD : GIT_REPOSITORY).test(target) || DOWNLOAD.test(target)) {
      this.found.remotes.push(target);
    } else if (found) {
      const included = isFileOnly ? undefined : this.kustomizations.at(found.real);
      if (!included) return;
      this.found.included.add(included);
      this.#visit(included, pluginUser);
    } else if (role === 'plugin') this.#followPlugins(mapsIn(new Source('', target)).maps, folder);
  }

  #followPlugins(configs: JsonObject[], user: string): void {
    for (const mention of configs.flatMap(mentionsOfPlugin)) this.#follow(mention, user);
  }
}
