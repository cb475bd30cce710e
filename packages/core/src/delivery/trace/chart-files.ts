// The templates and default values of a chart and of its subcharts.
import type { Written } from '../../manifest/written.js';
import { getOrCreate } from '../../object/maps.js';
import { LOCK_FILES, remoteOfDependency } from '../chart-dependencies.js';
import type { Tree } from '../tree.js';
import { NOTHING, textOf } from './editing.js';
import type { Folder } from './folder.js';
import { parseTemplate, type Template } from './template-actions.js';
import { outlineOf, type Part } from './template-outline.js';

/** Links can make a folder hold itself. */
const MAX_DEPTH = 10;
const LOCAL = /^file:\/\/(.+)/;

const known = new WeakMap<Tree, Map<string, ChartFiles>>();

export class ChartFiles {
  readonly name: string;
  readonly defaults: Written;
  /** By their paths in the chart. */
  readonly templates = new Map<string, Template>();
  /** By the names that their values go by. */
  readonly subcharts = new Map<string, ChartFiles>();
  /** Its named templates and those of its subcharts. Undefined for a name that two of them define. */
  readonly defined = new Map<string, Template | undefined>();
  /** All that its templates can take a literal from. */
  readonly texts: string[] = [];
  /** A subchart at some depth cannot be read. */
  hasUnread = false;
  readonly #outlines = new Map<Template, Part[]>();

  static in(folder: Folder, depth = 0): ChartFiles {
    const charts = getOrCreate(known, folder.tree, () => new Map());
    return getOrCreate(charts, folder.path, () => new ChartFiles(folder, depth));
  }

  private constructor(folder: Folder, depth: number) {
    const first = (name: string): Written => folder.load({ value: name })?.documents[0] ?? NOTHING;
    const metadata = first('Chart.yaml');
    this.name = textOf(metadata.at('name').value);
    this.defaults = first('values.yaml');
    this.texts.push(folder.fileAt('Chart.yaml')?.source.text ?? '');
    this.#readTemplates(folder, 'templates', 0);
    const dependencies = [metadata, first('requirements.yaml')].flatMap((one) => one.at('dependencies').items());
    const unread = new Set(dependencies.map((one) => textOf(one.at('name').value)));
    const local = dependencies.flatMap((one) => LOCAL.exec(textOf(one.at('repository').value))?.[1] ?? []);
    const vendored = folder.namesIn('charts').map((entry) => `charts/${entry}`);
    const lock = LOCK_FILES.map(first).find(({ value }) => value)?.value ?? null;
    const listed = dependencies.map(({ value = null }) => value);
    const read = new Set<string>();
    const add = (subchart: ChartFiles, uses: readonly Written[]): void => {
      const isNew = ![...this.subcharts.values()].includes(subchart);
      for (const use of uses) this.subcharts.set(textOf(use.at('alias').value) || subchart.name, subchart);
      if (!isNew) return;
      unread.delete(subchart.name);
      for (const [name, template] of subchart.defined) this.#define(name, template);
      this.texts.push(...subchart.texts);
      this.hasUnread ||= subchart.hasUnread;
    };
    for (const path of depth < MAX_DEPTH ? [...vendored, ...local] : []) {
      const inner = folder.chartAt(path);
      this.hasUnread ||= !inner && path.endsWith('.tgz');
      const subchart = inner?.fileAt('Chart.yaml') && ChartFiles.in(inner, depth + 1);
      if (!subchart || read.has(subchart.name)) continue;
      read.add(subchart.name);
      const uses = dependencies.filter((one) => one.at('name').value === subchart.name);
      add(subchart, uses.length > 0 ? uses : [NOTHING]);
    }
    for (const [index, use] of depth < MAX_DEPTH ? dependencies.entries() : []) {
      const remote = read.has(textOf(use.at('name').value)) ? undefined : remoteOfDependency(listed, index, lock);
      const inner = remote && folder.chartFrom(remote);
      if (inner) add(ChartFiles.in(inner, depth + 1), [use]);
    }
    this.hasUnread ||= unread.size > 0;
  }

  /** @param template is its own or a subchart's */
  outlineOf(template: Template): Part[] {
    return getOrCreate(this.#outlines, template, () => outlineOf(template, this.defined));
  }

  #readTemplates(folder: Folder, inner: string, depth: number): void {
    for (const entry of depth < MAX_DEPTH ? folder.namesIn(inner) : []) {
      const path = `${inner}/${entry}`;
      const source = folder.fileAt(path)?.source;
      if (!source) {
        this.#readTemplates(folder, path, depth + 1);
        continue;
      }
      const { main, defined } = parseTemplate(source);
      if (!entry.startsWith('_') && entry !== 'NOTES.txt') this.templates.set(path, main);
      for (const [name, template] of defined) this.#define(name, template);
      this.texts.push(source.text);
    }
  }

  #define(name: string, template: Template | undefined): void {
    const isContested = this.defined.has(name) && this.defined.get(name) !== template;
    this.defined.set(name, isContested ? undefined : template);
  }
}
