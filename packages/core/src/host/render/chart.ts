// A chart as Helm is to get it: without what its tree hides, and with the dependencies that `helm dependency build` would find here.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import valid from 'semver/functions/valid.js';
import validRange from 'semver/ranges/valid.js';
import { writtenIn } from '../../delivery/declared.js';
import { childOf, isWithin, type Tree, treePath } from '../../delivery/tree.js';
import { hasApiVersionLine } from '../../manifest/recognize.js';
import { isObject, type Json, type JsonObject, listAt, stringAt } from '../../object/json.js';
import { stringifyJson } from '../../object/stringify.js';
import { packagedChartAt, withEntry } from '../archive.js';
import { entriesOf, lookAt } from '../disk.js';
import { ARCHIVE_NAME, CHART_FILE, MANIFEST_NAME, VALUES_FILE } from '../paths.js';
import { UNREAD_FOLDERS } from './chart-text.js';
import { isChartPart } from './owners.js';
import type { Staged } from './stage.js';

const LOCAL = 'file://';
const STUB_TEMPLATE = '/templates/_stub';
const STUB_VERSION = '0.0.0';
/** No template function has this name, so Helm fails if the values leave the stub on, and before it runs any template. */
const STUB_CALL = 'keelguardLacks';
const STUB_FAILURE = new RegExp(`"${STUB_CALL}(\\d+)" not defined`);

export class Chart {
  /** The dependencies that are not at hand. */
  readonly missing: Json[] = [];
  /** The names of those that no value can turn off. */
  readonly lacks: string[] = [];
  /** Why `helm dependency build` would refuse a dependency that is at hand. */
  readonly misfits: string[] = [];
  readonly isPackaged: boolean;
  /** The files' paths in the tree, by their paths in the chart. */
  readonly #files = new Map<string, string>();
  readonly #written = new Map<string, string>();
  /** The folder of each subchart in the chart, by the folder that Helm names it by. */
  readonly #subcharts = new Map<string, string>();
  readonly #stubs: string[] = [];
  #isAsOnDisk = true;

  constructor(
    readonly tree: Tree,
    readonly path: string,
  ) {
    this.isPackaged = tree.kindAt(path) === 'file';
    if (!this.isPackaged) this.#addChart(path, '', []);
  }

  /** The real paths of its files. A manifest that lies beside the templates, and that they cannot read, is none of them. */
  inputs(readsFiles: boolean): string[] {
    const { tree, path } = this;
    const isBystander = (file: string): boolean => {
      if (readsFiles || !MANIFEST_NAME.test(file) || !isWithin(file, path)) return false;
      return !isChartPart(join(tree.top, file), join(tree.top, path)) && hasApiVersionLine(tree.read(file).source.text);
    };
    const files = this.isPackaged ? [path] : [...this.#files.values()].filter((file) => !isBystander(file));
    return [...new Set([childOf(path, CHART_FILE), ...files].map((file) => this.#realOf(file)))];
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
    for (const [name, file] of this.#files) entries.set(name, { copyOf: join(top, file) });
    for (const [name, content] of this.#written)
      if (!isHollow || !name.endsWith(STUB_TEMPLATE)) entries.set(name, { content });
    if (defaults !== undefined) entries.set(VALUES_FILE, { content: defaults });
    return { entries, entry: '' };
  }

  /** The dependency that is not at hand, if that is what Helm complains of. */
  lackIn(stderr: string): string | undefined {
    return this.#stubs[Number(STUB_FAILURE.exec(stderr)?.[1])];
  }

  /** The path in the tree of a file, given as Helm names it, with subcharts under their aliases. */
  fileOf(name: string): string | undefined {
    const folder = /^(?:charts\/[^/]+\/)*/.exec(name)?.[0] ?? '';
    const own = folder && this.#subcharts.get(folder);
    return own === undefined ? undefined : this.#files.get(own + name.slice(folder.length));
  }

  get hasTemplates(): boolean {
    return [...this.#files.keys()].some((name) => /(?:^|\/)(?:templates|crds)\/|\.tgz$/.test(name));
  }

  get name(): string {
    const { isPackaged, tree, path } = this;
    return stringAt(isPackaged ? packagedChartAt(join(tree.top, path)) : this.#contentOf(CHART_FILE), 'name');
  }

  /** The keys that lead to each subchart's values. */
  get subchartKeys(): string[][] {
    return [...this.#subcharts.keys()].map((folder) => folder.split('/').filter((_, index) => index % 2 === 1));
  }

  #realOf(file: string): string {
    const { tree, path } = this;
    return this.isPackaged && file !== path ? join(tree.nameOf(path).real, CHART_FILE) : tree.nameOf(file).real;
  }

  /** @param prefix is its folder in the chart, with a last "/" */
  #addChart(folder: string, prefix: string, above: readonly string[]): void {
    this.#addFiles(folder, prefix, []);
    const { name: listing, content } = this.#listingOf(prefix);
    const dependencies = listAt(content, 'dependencies');
    const present = this.#subchartsIn(prefix);
    const stubbed = new Set<string>();
    for (const dependency of dependencies) {
      const name = stringAt(dependency, 'name');
      if (!/^[\w.-]+$/.test(name) || present.has(name)) continue;
      const own = `${prefix}charts/${name}-local`;
      const local = this.#localPathOf(dependency, folder);
      this.#isAsOnDisk = false;
      if (local !== undefined && !above.includes(local)) {
        present.set(name, `${own}/`);
        this.#addChart(local, `${own}/`, [...above, folder]);
        this.#noteMisfit(dependency, this.#contentOf(`${own}/${CHART_FILE}`));
        continue;
      }
      if (!stringAt(dependency, 'condition') && listAt(dependency, 'tags').length === 0) this.lacks.push(name);
      this.missing.push(dependency);
      if (stubbed.size < stubbed.add(name).size) this.#addStub(name, own);
    }
    if (stubbed.size > 0) {
      const fitted = dependencies.map((one) =>
        isObject(one) && stubbed.has(stringAt(one, 'name')) ? { ...one, version: STUB_VERSION } : one,
      );
      this.#written.set(listing, stringifyJson({ ...content, dependencies: fitted }));
    }
    if (prefix === '') this.#nameSubcharts('', '');
  }

  #addFiles(folder: string, prefix: string, above: readonly string[]): void {
    const real = lookAt(join(this.tree.top, folder))?.real ?? '';
    if (above.includes(real)) return;
    for (const { name } of entriesOf(real)) {
      if (UNREAD_FOLDERS.includes(name)) continue;
      const kind = this.tree.kindAt(childOf(folder, name));
      if (kind === 'folder') this.#addFiles(childOf(folder, name), `${prefix}${name}/`, [...above, real]);
      else if (kind === 'file') this.#files.set(prefix + name, childOf(folder, name));
      // A broken link is Helm's to report, unless the source drops links.
      else if (this.tree.whyLeftOut || lookAt(join(real, name))) this.#isAsOnDisk = false;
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

  #addStub(name: string, folder: string): void {
    this.#written.set(`${folder}/${CHART_FILE}`, stringifyJson({ apiVersion: 'v2', name, version: STUB_VERSION }));
    this.#written.set(folder + STUB_TEMPLATE, `{{ ${STUB_CALL}${this.#stubs.push(name) - 1} }}`);
  }

  #localPathOf(dependency: Json, folder: string): string | undefined {
    const repository = stringAt(dependency, 'repository');
    const path = repository.startsWith(LOCAL) ? treePath(folder, repository.slice(LOCAL.length)) : undefined;
    return path !== undefined && this.tree.kindAt(childOf(path, CHART_FILE)) === 'file' ? path : undefined;
  }

  /** The file that lists the dependencies. */
  #listingOf(prefix: string): { name: string; content: JsonObject } {
    const legacy = `${prefix}requirements.yaml`;
    const name = this.#files.has(legacy) ? legacy : prefix + CHART_FILE;
    return { name, content: this.#contentOf(name) };
  }

  #contentOf(name: string): JsonObject {
    const file = this.#files.get(name);
    const value = file === undefined ? undefined : writtenIn(this.tree.read(file))?.[0]?.value;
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
        subcharts.set(stringAt(packagedChartAt(join(this.tree.top, file)), 'name'), `${name}/`);
    }
    return subcharts;
  }

  #nameSubcharts(prefix: string, shownPrefix: string): void {
    const dependencies = listAt(this.#listingOf(prefix).content, 'dependencies');
    for (const [name, folder] of this.#subchartsIn(prefix)) {
      const own = dependencies.filter((one) => stringAt(one, 'name') === name);
      for (const alias of own.length > 0 ? own.map((one) => stringAt(one, 'alias') || name) : [name]) {
        this.#subcharts.set(`${shownPrefix}charts/${alias}/`, folder);
        this.#nameSubcharts(folder, `${shownPrefix}charts/${alias}/`);
      }
    }
  }
}
