// A chart as Helm is to get it: without what its tree hides, and with the dependencies that `helm dependency build` would find.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import valid from 'semver/functions/valid.js';
import validRange from 'semver/ranges/valid.js';
import {
  type Fit,
  fittedTo,
  LOCK_FILES,
  outOfStepWith,
  remoteOfDependency,
} from '../../delivery/chart-dependencies.js';
import { writtenIn } from '../../delivery/declared.js';
import type { Obtained, RemoteChart } from '../../delivery/remote.js';
import { childOf, isWithin, type Tree, treePath } from '../../delivery/tree.js';
import { hasApiVersionLine } from '../../manifest/recognize.js';
import type { Written } from '../../manifest/written.js';
import { isObject, type Json, type JsonObject, listAt, stringAt, valueAt } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { stringifyJson } from '../../object/stringify.js';
import { packagedChartAt, withEntry } from '../archive.js';
import { ARCHIVE_NAME, CHART_FILE, MANIFEST_NAME, VALUES_FILE } from '../paths.js';
import { filesOfChart } from './chart-folder-files.js';
import type { MissingChart } from './lacking-charts.js';
import { isChartPart } from './owners.js';
import type { Staged } from './stage.js';

const LOCAL = 'file://';
const STUB_TEMPLATE = '/templates/_stub';
/** No template function has this name, so Helm fails if the values leave the stub on, and before it runs any template. */
const STUB_CALL = 'keelguardLacks';
const STUB_FAILURE = new RegExp(`"${STUB_CALL}(\\d+)" not defined`);

/** A file or a folder. That of a dependency may be in another tree than the chart. */
export interface Part {
  tree: Tree;
  path: string;
}

/** A dependency that is to be had from a server, or from its mirror. */
export interface WantedChart {
  remote: RemoteChart;
  dependency: Json;
  /** It is the chart's own, and no subchart's. */
  isDirect: boolean;
}

interface ChartMeans {
  /** Undefined for a chart that was not asked for. */
  obtained(remote: RemoteChart): Obtained | undefined;
  /** Flux adds the dependencies after it has loaded the chart, so .helmignore cannot hide them. */
  isForFlux: boolean;
}

export class Chart {
  /** The dependencies that are not at hand. */
  readonly missing: MissingChart[] = [];
  /** Those that no value can turn off. */
  readonly lacks: MissingChart[] = [];
  /** Those that nobody was asked for. */
  readonly wanted: WantedChart[] = [];
  /** The folders of the dependencies that lie outside it. */
  readonly borrowed: Part[] = [];
  /** The names of the files and folders that cannot be read, and that a copy of it would just lack. */
  readonly broken: string[] = [];
  /** Why `helm dependency build` would refuse a dependency that is at hand. */
  readonly misfits: string[] = [];
  readonly isPackaged: boolean;
  /** By their paths in the chart. */
  readonly #files = new Map<string, Part>();
  /** The paths that a dependency would be packaged without. */
  readonly #ignored = new Set<string>();
  /** The folder or the archive of each dependency that was added, by the folder that Helm would name it by in its parent. */
  readonly #added = new Map<string, string>();
  readonly #written = new Map<string, string>();
  /** The folder of each subchart in the chart, by the folder that Helm names it by. */
  readonly #subcharts = new Map<string, string>();
  readonly #stubs: MissingChart[] = [];
  #isAsOnDisk = true;

  constructor(
    readonly tree: Tree,
    readonly path: string,
    private readonly means: ChartMeans,
  ) {
    this.isPackaged = tree.kindAt(path) === 'file';
    if (!this.isPackaged) this.#addChart({ tree, path }, '', []);
    if (means.isForFlux && this.#added.size + this.missing.length > 0) this.#ignored.add('.helmignore');
  }

  /** The real paths of its files. A manifest that lies beside the templates, and that they cannot read, is none of them. */
  inputs(readsFiles: boolean): string[] {
    const { tree, path } = this;
    const isBystander = (file: string): boolean => {
      if (readsFiles || !MANIFEST_NAME.test(file) || !isWithin(file, path)) return false;
      return !isChartPart(join(tree.top, file), join(tree.top, path)) && hasApiVersionLine(tree.read(file).source.text);
    };
    if (this.isPackaged) return [join(tree.nameOf(path).real, CHART_FILE), tree.nameOf(path).real];
    const files = [...this.#files.values()].filter((file) => file.tree !== tree || !isBystander(file.path));
    const all = [{ tree, path: childOf(path, CHART_FILE) }, ...files];
    return [...new Set(all.map((file) => file.tree.nameOf(file.path).real))];
  }

  /**
   * The copy to render, whose name is `entry`. Undefined if the chart can be rendered where it is.
   * @param defaults stand in for its values.yaml
   * @param isHollow has an empty chart for each dependency that is not at hand
   */
  copyWith(
    defaults: string | undefined,
    isHollow: boolean,
  ): { entries: Map<string, Staged>; entry: string } | undefined {
    const { top } = this.tree;
    if (this.isPackaged) {
      if (defaults === undefined) return undefined;
      const content = withEntry(readFileSync(join(top, this.path)), VALUES_FILE, defaults);
      return { entries: new Map([['chart.tgz', { content }]]), entry: 'chart.tgz' };
    }
    if (this.#isAsOnDisk && defaults === undefined) return undefined;
    const entries = new Map<string, Staged>();
    for (const [name, file] of this.#files)
      if (!this.#ignored.has(name)) entries.set(name, { copyOf: locationOf(file) });
    for (const [name, content] of this.#written)
      if (!isHollow || !name.endsWith(STUB_TEMPLATE)) entries.set(name, { content });
    if (defaults !== undefined) entries.set(VALUES_FILE, { content: defaults });
    return { entries, entry: '' };
  }

  /** The dependency that is not at hand, if that is what Helm complains of. */
  lackIn(stderr: string): MissingChart | undefined {
    return this.#stubs[Number(STUB_FAILURE.exec(stderr)?.[1])];
  }

  /** These dependencies, and the others that were asked for in vain. Helm stops at the first. */
  neededWith(known: readonly MissingChart[]): MissingChart[] {
    return this.missing.filter((one) => one.lack || known.includes(one));
  }

  /** A file, given as Helm names it, with subcharts under their aliases. */
  fileOf(name: string): Part | undefined {
    const folder = /^(?:charts\/[^/]+\/)*/.exec(name)?.[0] ?? '';
    const own = folder && this.#subcharts.get(folder);
    return own === undefined ? undefined : this.#files.get(own + name.slice(folder.length));
  }

  /** By their paths in the chart. */
  get files(): ReadonlyMap<string, Part> {
    return this.#files;
  }

  /** The dependency for which `helm dependency build` would refuse the lock, if that command is needed. */
  get unlocked(): Written | undefined {
    if (this.#added.size + this.missing.length === 0) return undefined;
    const dependencies = this.#writtenOf(this.#listingOf('').name)?.at('dependencies').items() ?? [];
    return dependencies[
      outOfStepWith(
        this.#lockOf(''),
        dependencies.map(({ value = null }) => value),
      )
    ];
  }

  get hasTemplates(): boolean {
    return [...this.#files.keys()].some((name) => /(?:^|\/)(?:templates|crds)\/|\.tgz$/.test(name));
  }

  /** What its values.yaml says. */
  get defaults(): JsonObject {
    return this.#contentOf(VALUES_FILE);
  }

  get name(): string {
    const { isPackaged, tree, path } = this;
    return stringAt(isPackaged ? packagedChartAt(join(tree.top, path)) : this.#contentOf(CHART_FILE), 'name');
  }

  /** The keys that lead to each subchart's values. */
  get subchartKeys(): string[][] {
    return [...this.#subcharts.keys()].map((folder) => folder.split('/').filter((_, index) => index % 2 === 1));
  }

  /** @param prefix is its folder in the chart, with a last "/" */
  #addChart(folder: Part, prefix: string, above: readonly Part[]): void {
    this.#addFiles(folder, prefix);
    const { name: listing, content } = this.#listingOf(prefix);
    const dependencies = listAt(content, 'dependencies');
    const lock = this.#lockOf(prefix);
    const present = this.#subchartsIn(prefix);
    const chain = [...above, folder];
    const places = new Map<string, string>();
    const versions = dependencies.map((dependency, index): Fit | undefined => {
      const name = stringAt(dependency, 'name');
      if (!isObject(dependency) || !/^[\w.-]+$/.test(name) || present.has(name)) return undefined;
      this.#isAsOnDisk = false;
      const remote = remoteOfDependency(dependencies, index, lock, this.means);
      const found = remote ? this.means.obtained(remote) : localChartOf(dependency, folder);
      if (remote && !found) this.wanted.push({ remote, dependency, isDirect: prefix === '' });
      const own = `${prefix}charts/${name}-${index}`;
      if (!found?.tree || chain.some((one) => locationOf(one) === locationOf(found))) {
        const place = this.#writtenOf(listing)?.placeOf(['dependencies', index, 'repository']);
        const missing = { dependency, place, lack: found?.lack };
        this.missing.push(missing);
        if (!stringAt(dependency, 'condition') && listAt(dependency, 'tags').length === 0) this.lacks.push(missing);
        return { name, version: this.#addStub(missing, own), standsForAny: true };
      }
      const place = getOrCreate(places, locationOf(found), () => this.#addDependency(found, own, chain));
      this.#added.set(`${prefix}charts/${stringAt(dependency, 'alias') || name}/`, place);
      const isFolder = found.tree.kindAt(found.path) === 'folder';
      const metadata = isFolder ? this.#contentOf(place + CHART_FILE) : packagedChartAt(locationOf(found));
      if (!remote) this.#noteMisfit(dependency, metadata ?? {});
      return {
        name,
        version: String(valueAt(metadata, 'version') ?? ''),
        standsForAny: remote !== undefined && isFolder,
      };
    });
    const fitted = fittedTo(versions, dependencies);
    if (fitted.some((one, index) => one !== dependencies[index]))
      this.#written.set(listing, stringifyJson({ ...content, dependencies: fitted }));
    if (prefix === '') this.#nameSubcharts('', '');
  }

  /** Gives its place in the chart, with a last "/". */
  #addDependency(found: Part, name: string, above: readonly Part[]): string {
    if (found.tree.kindAt(found.path) === 'file') {
      this.#files.set(`${name}.tgz`, found);
      return `${name}.tgz/`;
    }
    this.borrowed.push(found);
    this.#addChart(found, `${name}/`, above);
    return `${name}/`;
  }

  #addFiles({ tree, path: folder }: Part, prefix: string): void {
    for (const { name, path, state, isIgnored } of filesOfChart(tree, folder)) {
      if (state === 'there') this.#files.set(prefix + name, { tree, path });
      else if (state === 'hidden') this.#isAsOnDisk = false;
      else if (!isIgnored) this.broken.push(tree.nameOf(path).file);
      // Helm itself reads the .helmignore of the top, unless the copy is without it.
      if (isIgnored && (prefix !== '' || this.means.isForFlux)) this.#ignored.add(prefix + name);
    }
  }

  #noteMisfit(dependency: Json, found: JsonObject): void {
    const [range, version] = [stringAt(dependency, 'version').replaceAll(',', ' '), stringAt(found, 'version')];
    // Helm knows more forms of both, which are left to it.
    if (!valid(version) || !validRange(range) || satisfies(version, range, { includePrerelease: true })) return;
    const [name, repository] = ['name', 'repository'].map((key) => stringAt(dependency, key));
    this.misfits.push(
      `it depends on ${name} ${stringAt(dependency, 'version')}, but ${repository} has version ${version}`,
    );
  }

  /** Gives its version, which no other has. */
  #addStub(missing: MissingChart, folder: string): string {
    const index = this.#stubs.push(missing) - 1;
    const [name, version] = [stringAt(missing.dependency, 'name'), `0.0.0-stub.${index}`];
    this.#written.set(`${folder}/${CHART_FILE}`, stringifyJson({ apiVersion: 'v2', name, version }));
    this.#written.set(folder + STUB_TEMPLATE, `{{ ${STUB_CALL}${index} }}`);
    return version;
  }

  /** The file that lists the dependencies. */
  #listingOf(prefix: string): { name: string; content: JsonObject } {
    const legacy = `${prefix}requirements.yaml`;
    const name = this.#files.has(legacy) ? legacy : prefix + CHART_FILE;
    return { name, content: this.#contentOf(name) };
  }

  #lockOf(prefix: string): JsonObject {
    return LOCK_FILES.map((name) => this.#contentOf(prefix + name)).find((one) => one.dependencies) ?? {};
  }

  #writtenOf(name: string): Written | undefined {
    const file = this.#files.get(name);
    return file && writtenIn(file.tree.read(file.path))?.[0];
  }

  #contentOf(name: string): JsonObject {
    const value = this.#writtenOf(name)?.value;
    return isObject(value) ? value : {};
  }

  /** Each one's folder or archive, by the name that it gives itself. */
  #subchartsIn(prefix: string): Map<string, string> {
    const subcharts = new Map<string, string>();
    for (const [name, file] of this.#files) {
      const [first = '', ...rest] = name.startsWith(`${prefix}charts/`) ? name.slice(prefix.length + 7).split('/') : [];
      if (rest.join('/') === CHART_FILE)
        subcharts.set(stringAt(this.#contentOf(name), 'name'), `${prefix}charts/${first}/`);
      else if (rest.length === 0 && ARCHIVE_NAME.test(first))
        subcharts.set(stringAt(packagedChartAt(locationOf(file)), 'name'), `${name}/`);
    }
    return subcharts;
  }

  #nameSubcharts(prefix: string, shownPrefix: string): void {
    const dependencies = listAt(this.#listingOf(prefix).content, 'dependencies');
    for (const [name, vendored] of this.#subchartsIn(prefix)) {
      const own = dependencies.filter((one) => stringAt(one, 'name') === name);
      for (const alias of own.length > 0 ? own.map((one) => stringAt(one, 'alias') || name) : [name]) {
        const folder = this.#added.get(`${prefix}charts/${alias}/`) ?? vendored;
        this.#subcharts.set(`${shownPrefix}charts/${alias}/`, folder);
        this.#nameSubcharts(folder, `${shownPrefix}charts/${alias}/`);
      }
    }
  }
}

export function locationOf({ tree, path }: Part): string {
  return join(tree.top, path);
}

function localChartOf(dependency: Json, { tree, path: folder }: Part): Obtained | undefined {
  const repository = stringAt(dependency, 'repository');
  const path = repository.startsWith(LOCAL) ? treePath(folder, repository.slice(LOCAL.length)) : undefined;
  return path !== undefined && tree.kindAt(childOf(path, CHART_FILE)) === 'file' ? { tree, path } : undefined;
}
