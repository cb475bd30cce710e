// Renders a chart as Flux, Argo CD or Kustomize would.
import { join } from 'node:path';
import type { BuildFailure, Built, ChartBuild } from '../../delivery/builds.js';
import { apisDefinedIn } from '../../delivery/defined-apis.js';
import type { ManifestFile, ServedApi } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { groupOf, type KubeObject } from '../../object/identity.js';
import { isObject, type Json } from '../../object/json.js';
import { getOrCreate, groupBy } from '../../object/maps.js';
import { show } from '../../object/show.js';
import { stringifyJson } from '../../object/stringify.js';
import { releaseOf } from '../../release/release.js';
import { pathIn } from '../paths.js';
import { CRDS_FOLDER } from './chart-apis.js';
import {
  ASKS_FOR_APIS,
  asRemains,
  type ChartRenders,
  mayHaveRemains,
  placedIn,
  type ReadyChart,
  SKIP_SCHEMA,
  type Survey,
  surveyOf,
  unparsedTemplateIn,
} from './chart-renders.js';
import { textsOf } from './chart-text.js';
import { failedActionsIn } from './failed-actions.js';
import { RenderFailure } from './failure.js';
import { apisBehindFallbacks } from './fallback-apis.js';
import { type HelmOutput, isReleaseName } from './helm.js';
import { mayFailByLookup } from './lookups.js';
import { postRender } from './post-render.js';
import { isNamedAnew, mayHaveRandomNames, withSteadyNames } from './random-names.js';
import { checkReleaseSize } from './release-size.js';
import { refusalsIn } from './schema-refusals.js';
import { failureOf, hasPlaceholder, placeOfCause } from './value-layers.js';

const HOOK_FLAGS = { all: '--no-hooks', tests: '--skip-tests' };
const WHILE_RUNNING = /\bexecuting "|\bexecution error\b|\bYAML parse error\b/;
/** Helm can skip a schema from 3.16 on. */
const NO_SUCH_FLAG = /unknown flag/;
const OF_LOOKUP = 'the chart looks up an object of the cluster, which may be the cause';
const MAX_PRESUMED_GROUPS = 12;

/** The cluster that a chart is rendered for. */
export interface ChartTarget {
  kubernetesVersion?: string;
  apis(): readonly ServedApi[];
  /** No cluster told of its APIs, so it may have CRDs that are not at hand. */
  mayServeMore: boolean;
}

/** What a render is tried with, besides what the build says. */
interface Attempt {
  skipsSchema?: boolean;
  moreApis: readonly ServedApi[];
  values: readonly Json[];
}

/** By name and text. Most renders of a chart give the same CRDs, which are then parsed once. */
const sources = new WeakMap<ReadyChart, Map<string, Map<string, Source>>>();

export class ChartBuilding {
  readonly #ready: ReadyChart;
  readonly #survey: Survey;
  readonly #asksForApis: boolean;
  #attempt: Attempt;
  #served: readonly ServedApi[] | undefined;

  constructor(
    private readonly build: ChartBuild,
    ready: ReadyChart,
    private readonly target: ChartTarget,
    private readonly charts: ChartRenders,
  ) {
    const { values, skipsSchema } = build;
    this.#ready = ready;
    this.#survey = surveyOf(this.#ready);
    this.#attempt = { skipsSchema, moreApis: [], values: values.map(({ value }) => value ?? {}) };
    this.#asksForApis = this.#survey.asksForApis || ASKS_FOR_APIS.test(stringifyJson(this.#given));
  }

  /** @throws NoRenderer */
  async run(): Promise<Built> {
    const { release, unknowns, postRenderers = [] } = this.build;
    const [{ chart }, { inputs }] = [this.#ready, this.#survey];
    if (!isReleaseName(release)) {
      const message = `${show(release)} cannot name a release, which takes a DNS subdomain of at most 53 characters`;
      const isCertain = !hasPlaceholder(release, unknowns);
      return { files: [], inputs, failures: [{ message, isCertain, isOfReleaseName: true }] };
    }
    const mayWait = this.target.mayServeMore && this.#survey.isLeaf && this.#survey.namedApis.length > 0;
    if (mayWait && this.build.waitsForCrds?.()) return { files: [], inputs, failures: [] };
    let output = await this.#render();
    const refusals = output instanceof RenderFailure ? refusalsIn(output.stderr) : [];
    const failures = refusals.map((refusal) => failureOf(refusal, chart, this.build));
    if (refusals.length > 0) output = await this.#renderWith({ skipsSchema: true });
    if (output instanceof RenderFailure) output = await this.#presumeApis(output);
    if (!(output instanceof RenderFailure)) output = await this.#withOwnCrds(output);
    if (!(output instanceof RenderFailure)) output = await this.#withoutFallbacks(output);
    if (output instanceof RenderFailure) {
      if (failures.length > 0 && NO_SUCH_FLAG.test(output.stderr)) return { files: [], inputs, failures };
      // A value that the schema refuses may well break a template, and a dependency that is missing has defaults.
      const isExplained = output.isCertain && failures.some(({ isCertain }) => isCertain);
      return {
        files: await this.#remainsAfter(output),
        inputs,
        failures: isExplained ? failures : [await this.#judged(output)],
      };
    }
    const last = await postRender(await this.#steadyTextsOf(output), postRenderers, this.charts.jobs);
    if ('failure' in last) {
      const { failure } = last;
      const isCertain = failure.isCertain && !this.#doubtAbout(postRenderers.map(({ value }) => value ?? null));
      return { files: [], inputs, failures: [...failures, { ...failure, isCertain }] };
    }
    return {
      files: this.#filesOf(last.texts),
      warnings:
        this.build.mode === 'install' ? checkReleaseSize(this.#ready, last.texts, sourcesOf(this.#attempt.values)) : [],
      inputs,
      failures: failures.map((one) => ({ ...one, isRendered: true })),
    };
  }

  async #remainsAfter(failure: RenderFailure): Promise<ManifestFile[]> {
    if (this.#ready.isHollow || !mayHaveRemains(this.#ready, failure)) return [];
    const hollow = new ChartBuilding(this.build, this.charts.hollowOf(this.#ready), this.target, this.charts);
    return asRemains((await hollow.run()).files, hollow.#ready);
  }

  get #given(): Json[] {
    const { defaults = [], values, settings = [] } = this.build;
    return [...defaults, ...values, ...settings.map(({ value }) => value)].map(({ value }) => value ?? null);
  }

  #render({ skipsSchema, moreApis, values }: Attempt = this.#attempt): Promise<HelmOutput | RenderFailure> {
    const { release, namespace, mode, settings = [], kubeVersion, skipsCrds, skipsHooks } = this.build;
    // A chart that never asks is rendered alike for every cluster, and with no server.
    const apis = this.#asksForApis ? [...this.#apis(), ...moreApis] : undefined;
    const listed = mode === 'template' ? (apis ?? []) : [];
    const names =
      this.build.apiVersions ??
      listed.flatMap(({ apiVersion, kind }) => (kind ? [apiVersion, `${apiVersion}/${kind}`] : apiVersion));
    return this.charts.render(this.#ready, {
      release,
      namespace,
      values: sourcesOf(values),
      flags: [
        ...(skipsCrds ? [] : ['--include-crds']),
        ...(skipsSchema ? [SKIP_SCHEMA] : []),
        ...(skipsHooks ? [HOOK_FLAGS[skipsHooks]] : []),
        ...settings.map(({ flag, name, value }) => `--${flag}=${name}=${value.value ?? ''}`),
        ...[...new Set(names)].map((name) => `--api-versions=${name}`),
      ],
      kubernetesVersion: kubeVersion || this.target.kubernetesVersion,
      served: mode === 'install' ? apis : undefined,
    });
  }

  #renderWith(change: Partial<Attempt>): Promise<HelmOutput | RenderFailure> {
    this.#attempt = { ...this.#attempt, ...change };
    return this.#render();
  }

  #apis(): readonly ServedApi[] {
    const given = this.build.apiVersions?.map((name): ServedApi => {
      const [, apiVersion = name, kind] = /^(.+)\/([A-Z]\w*)$/.exec(name) ?? [];
      return { apiVersion, kind };
    });
    this.#served ??= given ?? [...this.target.apis(), ...this.#deliveredApis()];
    return this.#served;
  }

  /** Only the groups that it names, since each change of the list costs a render. */
  #deliveredApis(): ServedApi[] {
    const { deliveredApis } = this.build;
    if (!deliveredApis || !this.target.mayServeMore) return [];
    const values = stringifyJson(this.#given);
    const groups = new Set(this.#survey.namedApis.map(({ apiVersion }) => groupOf(apiVersion)));
    const known = new Set(this.target.apis().map(({ apiVersion, kind }) => `${apiVersion} ${kind}`));
    return deliveredApis((group) => groups.has(group) || values.includes(`${group}/`)).filter(
      ({ apiVersion, kind }) => !known.has(`${apiVersion} ${kind}`),
    );
  }

  /** A cluster gets CRDs from charts that are not at hand. A group is added only if the render then gets further. */
  async #presumeApis(first: RenderFailure): Promise<HelmOutput | RenderFailure> {
    const { kubernetesVersion = '', mayServeMore } = this.target;
    if (!mayServeMore || this.build.apiVersions || !WHILE_RUNNING.test(first.stderr)) return first;
    const builtIn = new Set(releaseOf(kubernetesVersion).kinds.map(({ apiVersion }) => groupOf(apiVersion)));
    const custom = this.#survey.namedApis.filter(({ apiVersion }) => !builtIn.has(groupOf(apiVersion)));
    const groups = groupBy(custom, ({ apiVersion }) => groupOf(apiVersion));
    let failure = first;
    const isSuspect = (group: string): boolean =>
      `${failure.message}${placedIn(this.#ready.chart, failure).place?.document.text}`.includes(group);
    for (let tries = 0; tries < MAX_PRESUMED_GROUPS && groups.size > 0; tries++) {
      const suspect = [...groups.keys()].find(isSuspect);
      const [group = ''] = suspect === undefined ? groups.keys() : [suspect];
      const moreApis = [...this.#attempt.moreApis, ...(groups.get(group) ?? [])];
      groups.delete(group);
      const next = await this.#render({ ...this.#attempt, moreApis });
      if (!(next instanceof RenderFailure)) return this.#renderWith({ moreApis });
      if (suspect === undefined || next.message === failure.message) continue;
      [failure, this.#attempt] = [next, { ...this.#attempt, moreApis }];
    }
    return failure;
  }

  /** An install creates the CRDs of the `crds` folders before it renders the templates. */
  async #withOwnCrds(output: HelmOutput): Promise<HelmOutput | RenderFailure> {
    if (this.build.mode !== 'install' || !this.#asksForApis) return output;
    const crds = new Map([...output.texts].filter(([name]) => CRDS_FOLDER.test(name)));
    const seen = [...this.#apis(), ...this.#attempt.moreApis];
    const unseen = this.#filesOf(crds)
      .flatMap(apisDefinedIn)
      .filter((api) => !seen.some(({ apiVersion, kind }) => api.apiVersion === apiVersion && api.kind === kind));
    return unseen.length > 0 ? this.#renderWith({ moreApis: [...this.#attempt.moreApis, ...unseen] }) : output;
  }

  async #withoutFallbacks(output: HelmOutput): Promise<HelmOutput | RenderFailure> {
    if (!this.#asksForApis || !this.target.mayServeMore || this.build.apiVersions) return output;
    const groupsOf = (apis: readonly ServedApi[]): Set<string> => new Set(apis.map((api) => groupOf(api.apiVersion)));
    const [named, seen] = [groupsOf(this.#survey.namedApis), groupsOf([...this.#apis(), ...this.#attempt.moreApis])];
    const more = apisBehindFallbacks(output.texts.values(), (group) => named.has(group) && !seen.has(group));
    if (more.length === 0) return output;
    // A chart may leave out a CRD of its own that it takes to be there.
    const own = groupsOf(this.#filesOf(output.texts).flatMap(apisDefinedIn));
    const moreApis = [...this.#attempt.moreApis, ...more.filter(({ apiVersion }) => !own.has(groupOf(apiVersion)))];
    return (await this.#render({ ...this.#attempt, moreApis })) instanceof RenderFailure
      ? output
      : this.#renderWith({ moreApis });
  }

  async #steadyTextsOf({ texts }: HelmOutput): Promise<ReadonlyMap<string, string>> {
    const { unsteadyCalls } = this.#survey;
    if (!this.build.steadiesNames || !mayHaveRandomNames(texts, unsteadyCalls)) return texts;
    // An empty layer changes no value, but makes it a render of its own.
    const again = await this.#render({ ...this.#attempt, values: [...this.#attempt.values, {}] });
    return again instanceof RenderFailure ? texts : withSteadyNames(texts, again.texts, unsteadyCalls.includes('now'));
  }

  async #judged(failure: RenderFailure): Promise<BuildFailure> {
    const { chart } = this.#ready;
    const placed = placedIn(chart, failure);
    placed.place ??= unparsedTemplateIn(chart, failure);
    const { unknowns } = this.build;
    const texts = textsOf(this.#ready.location);
    const failed = failedActionsIn(texts, failure.stderr);
    if (this.build.mode === 'install' && mayFailByLookup(failed, texts))
      return { ...placed, message: `${placed.message}; ${OF_LOOKUP}`, isCertain: false };
    const isOfValues = WHILE_RUNNING.test(failure.stderr) || failure.stderr.includes('--set');
    const doubt = isOfValues ? this.#doubtAbout(this.#given) : undefined;
    if (!doubt) return { ...placed, place: placed.place ?? placeOfCause(failed, failure.stderr, this.build) };
    // A value that is missing both with the variables and without them is missing whatever they hold.
    const line = placed.place?.document.text.slice(placed.place.offset).split('\n', 1)[0] ?? '';
    if (!unknowns?.mayBeCompleted && (failure.stderr.includes('nil pointer') || /\brequired\b/.test(line))) {
      const values = this.#attempt.values.map((layer) => emptied(layer, this.build));
      const again = await this.#render({ ...this.#attempt, skipsSchema: true, values });
      const isOfLayers = !hasPlaceholder(
        this.build.settings?.map(({ value }) => value.value ?? null),
        unknowns,
      );
      if (isOfLayers && again instanceof RenderFailure && again.message === failure.message) return placed;
    }
    return { ...placed, message: `${placed.message}; ${doubt}`, isCertain: false };
  }

  #doubtAbout(given: Json): string | undefined {
    const { unknowns } = this.build;
    const ofVariables = hasPlaceholder(given, unknowns)
      ? 'a variable whose value is not known may be the cause'
      : undefined;
    return unknowns?.mayBeCompleted ?? ofVariables;
  }

  #filesOf(texts: ReadonlyMap<string, string>): ManifestFile[] {
    const chart = this.build.tree.nameOf(this.build.chart);
    const isNew = (object: KubeObject): boolean =>
      isNamedAnew(object, this.#survey.unsteadyCalls, this.build.mode === 'install');
    const shared = getOrCreate(sources, this.#ready, () => new Map());
    return [...texts].map(([template, text]) => {
      const file = join(chart.file, template);
      const byText = getOrCreate(shared, file, () => new Map<string, Source>());
      const source = getOrCreate(byText, text, () => new Source(file, text, { isRendered: true }));
      return { source, path: pathIn(chart, template), named: true, renderedFrom: 'chart', isNamedAnew: isNew };
    });
  }
}

/** With no text wherever there is a variable whose value is not known. */
function emptied(value: Json, build: ChartBuild): Json {
  if (Array.isArray(value)) return value.map((item) => emptied(item, build));
  if (!isObject(value)) return hasPlaceholder(value, build.unknowns) ? '' : value;
  return Object.fromEntries(Object.entries(value).map(([key, member = null]) => [key, emptied(member, build)]));
}

function sourcesOf(values: readonly Json[]): Source[] {
  return values.map((value) => new Source('values', stringifyJson(value)));
}
