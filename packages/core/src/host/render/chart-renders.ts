// Renders the charts of trees, each copied and searched once at most.
import { join } from 'node:path';
import type { BuildFailure } from '../../delivery/builds.js';
import { isTurnedOff, repositoryNameIn } from '../../delivery/chart-dependencies.js';
import { mergedValues } from '../../delivery/merge-values.js';
import type { Obtained, RemoteChart } from '../../delivery/remote.js';
import type { Tree } from '../../delivery/tree.js';
import { Document } from '../../manifest/document.js';
import type { ManifestFile, ServedApi } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import type { Unknowns } from '../../manifest/unknowns.js';
import type { Place } from '../../manifest/written.js';
import { allOf } from '../../object/attempt.js';
import { type JsonObject, listAt, parseEmbeddedJson, stringAt } from '../../object/json.js';
import { distinctBy, getOrCreate } from '../../object/maps.js';
import type { Environment } from '../process-context.js';
import type { RemoteSource } from '../remote/exact-remotes.js';
import { Chart, locationOf, type Part } from './chart.js';
import { apisNamedIn, textsOf } from './chart-text.js';
import { orFailure, RenderFailure } from './failure.js';
import { type HelmOutput, type HelmRun, runHelm } from './helm.js';
import type { Jobs } from './jobs.js';
import { lackOf } from './lacking-charts.js';
import { refusedByFlux, unknownRepository, withRepositoryUrl } from './named-repositories.js';
import { unsteadyCallsIn } from './random-names.js';
import { stage } from './stage.js';
import { hasRemoteSchema } from './values-schema.js';

export const SKIP_SCHEMA = '--skip-schema-validation';
export const ASKS_FOR_APIS = /APIVersions|Capabilities(?!\.(?:Kube|Helm)Version)/;
const BRINGS_MORE = /\bkind: *["']?(?:CustomResourceDefinition|Application|HelmRelease|Kustomization|Flux)/;
/** A file of the chart and a line, after the chart's own name. */
const TEMPLATE_LINE = /(?<=^|[\s(])[^\s(/]+\/((?:charts\/[^/\s]+\/)*templates\/[^\s:]+):(\d+)/gm;
const UNPARSED_TEMPLATE = /YAML parse error on [^\s/]+\/(\S+): /;

const OF_DEPENDENCY: Unknowns = { mayBeCompleted: 'a dependency that is not at hand may set it', mayBeRewritten: true };

/** A chart where Helm can read it. */
export interface ReadyChart {
  chart: Chart;
  location: string;
  /** They stand in for its values.yaml. */
  defaults?: string;
  hasRemoteSchema: boolean;
  /** It has an empty chart for each dependency that is not at hand. */
  isHollow: boolean;
}

/** What the text of a chart tells. */
export interface Survey {
  inputs: string[];
  asksForApis: boolean;
  namedApis: ServedApi[];
  unsteadyCalls: string[];
  /** Nothing that it makes can change what else its cluster gets. */
  isLeaf: boolean;
}

const surveys = new WeakMap<ReadyChart, Survey>();

export type ChartRun = Omit<HelmRun, 'location' | 'name'>;

export interface OpenOptions {
  /** They stand in for its values.yaml. */
  defaults?: string;
  /** Those that it gets besides. A dependency that they turn off is not fetched. Without them, every one is. */
  values?: JsonObject;
  isForFlux?: boolean;
}

export class ChartRenders {
  readonly #charts = new WeakMap<Tree, Map<string, Chart>>();
  readonly #ready = new WeakMap<Chart, Map<string, ReadyChart>>();
  readonly #copies = new Map<string, string>();

  constructor(
    readonly jobs: Jobs,
    private readonly remotes: RemoteSource,
    private readonly env: Environment,
  ) {}

  /** With the dependencies that it lacks, as far as they are to be had. */
  async open(tree: Tree, path: string, { defaults, values, isForFlux = false }: OpenOptions): Promise<ReadyChart> {
    const charts = getOrCreate(this.#charts, tree, () => new Map());
    const obtained = new Map<string, Obtained>();
    // A dependency from a mirror's folder may lack some in turn.
    for (;;) {
      const key = [path, isForFlux, ...[...obtained.keys()].sort()].join('\0');
      const known = new Map(obtained);
      const means = { isForFlux, obtained: (one: RemoteChart) => known.get(JSON.stringify(one)) };
      const chart = getOrCreate(charts, key, () => new Chart(tree, path, means));
      if (chart.wanted.length === 0) return this.#readyOf(chart, defaults, false);
      const all = mergedValues([defaults === undefined ? chart.defaults : parseEmbeddedJson(defaults), values]);
      const due = chart.wanted.filter((one) => !values || !one.isDirect || !isTurnedOff(one.dependency, all));
      if (due.length === 0) return this.#readyOf(chart, defaults, false);
      await allOf(
        due.map(async ({ remote }) => obtained.set(JSON.stringify(remote), await this.#obtain(remote, isForFlux))),
      );
    }
  }

  async #obtain(chart: RemoteChart, isForFlux: boolean): Promise<Obtained> {
    const remote = isForFlux ? chart : withRepositoryUrl(chart, this.env);
    const name = repositoryNameIn(remote.url);
    if (name === undefined) return this.remotes.open(remote);
    return { lack: isForFlux ? refusedByFlux(name) : unknownRepository(name) };
  }

  hollowOf({ chart, defaults }: ReadyChart): ReadyChart {
    return this.#readyOf(chart, defaults, true);
  }

  #readyOf(chart: Chart, defaults: string | undefined, isHollow: boolean): ReadyChart {
    const ofChart = getOrCreate(this.#ready, chart, () => new Map());
    return getOrCreate(ofChart, `${isHollow}\0${defaults}`, () => {
      const copy = chart.copyWith(defaults, isHollow);
      const stageCopy = (): string =>
        join(stage(this.jobs.runner.scratch, copy?.entries ?? new Map()), copy?.entry ?? '');
      const location = copy
        ? getOrCreate(this.#copies, JSON.stringify([...copy.entries]), stageCopy)
        : locationOf(chart);
      return { chart, location, defaults, hasRemoteSchema: hasRemoteSchema(location), isHollow };
    });
  }

  /** @throws NoRenderer */
  async render(
    { chart, location, hasRemoteSchema, isHollow }: ReadyChart,
    run: ChartRun,
  ): Promise<HelmOutput | RenderFailure> {
    if (chart.misfits[0]) return new RenderFailure(chart.misfits[0]);
    if (chart.lacks.length > 0 && !isHollow) return lackOf(chart.neededWith(chart.lacks));
    const flags = [...new Set([...run.flags, ...(hasRemoteSchema || isHollow ? [SKIP_SCHEMA] : [])])];
    const whole = { ...run, flags, location, name: chart.tree.nameOf(chart.path).file };
    const result = await this.jobs.once([{ ...whole, values: run.values.map(({ text }) => text) }], () =>
      orFailure(runHelm(whole, this.jobs.runner)),
    );
    const lack = result instanceof RenderFailure ? chart.lackIn(result.stderr) : undefined;
    return lack === undefined ? result : lackOf(chart.neededWith([lack]));
  }
}

export function surveyOf(ready: ReadyChart): Survey {
  return getOrCreate(surveys, ready, () => {
    const texts = textsOf(ready.location);
    const asksForApis = texts.some((text) => ASKS_FOR_APIS.test(text));
    const namedApis = asksForApis ? texts.flatMap(apisNamedIn) : [];
    return {
      inputs: ready.chart.inputs(texts.some((text) => text.includes('.Files'))),
      asksForApis,
      isLeaf: !texts.some((text) => BRINGS_MORE.test(text)),
      unsteadyCalls: texts.flatMap(unsteadyCallsIn),
      namedApis: distinctBy(namedApis, ({ apiVersion, kind }) => `${apiVersion} ${kind}`),
    };
  });
}

/** Whether some of its own objects may be had though a render failed, with a hollow copy. */
export function mayHaveRemains({ chart }: ReadyChart, { isCertain, isOfDownload }: BuildFailure): boolean {
  return (!isCertain || isOfDownload === true) && chart.missing.length > 0 && chart.hasTemplates;
}

/** Marks the files of a hollow chart. A template may read the defaults of a dependency, under its name. */
export function asRemains(files: readonly ManifestFile[], { chart, location }: ReadyChart): ManifestFile[] {
  const missing = chart.missing.map(({ dependency }) => dependency);
  const keys = missing.map((one) => (stringAt(one, 'alias') || stringAt(one, 'name')).replace(/\W/g, '\\$&'));
  const reading = new RegExp(`\\{\\{[^}]*(?:[."](?:${keys.join('|')})(?![\\w-])|\\.Values(?![.\\w]| +")|Subcharts)`);
  const isImporting = missing.some((one) => listAt(one, 'import-values').length > 0);
  const isDoubtful = isImporting || textsOf(location).some((text) => reading.test(text));
  return files.map((file) => ({ ...file, isPartial: true, unknowns: isDoubtful ? OF_DEPENDENCY : undefined }));
}

/** With the line of the template that failed, where Helm tells one. Of a chain of includes, the last is the one. */
export function placedIn(chart: Chart, failure: RenderFailure): BuildFailure {
  const { message, isCertain, isOfDownload, place, stderr } = failure;
  const [, template = '', line] = [...stderr.matchAll(TEMPLATE_LINE)].at(-1) ?? [];
  const file = chart.fileOf(template);
  // What `tpl` runs had the name of the calling template before Helm 3.14, and has lines of its own.
  const isSure = file !== undefined && (!stderr.includes('calling tpl') || stderr.includes('gotpl'));
  return { message, isCertain, isOfDownload, place: isSure ? lineIn(file, Number(line)) : place };
}

/** With no line, since Helm counts those of the template's output. */
export function unparsedTemplateIn(chart: Chart, { stderr }: RenderFailure): Place | undefined {
  const file = chart.fileOf(UNPARSED_TEMPLATE.exec(stderr)?.[1] ?? '');
  if (file === undefined) return undefined;
  const source = new Source(file.tree.nameOf(file.path).file, '', { isRendered: true });
  return { document: new Document(source, 0, 0), offset: 0 };
}

function lineIn({ tree, path }: Part, line: number): Place | undefined {
  const { source } = tree.read(path);
  const lines = source.text.split('\n');
  if (source.isRendered || line < 1 || line > lines.length) return undefined;
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const offset = start + Math.max(0, lines[line - 1]?.search(/\S/) ?? 0);
  return { document: new Document(source, 0, source.text.length), offset };
}
