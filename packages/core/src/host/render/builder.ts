// Runs the builds that Flux and Argo CD would run.
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Builder, Built, ChartBuild, Copy, KustomizeBuild, ValueSetting } from '../../delivery/builds.js';
import { mergedValues } from '../../delivery/merge-values.js';
import type { Reach } from '../../delivery/trace/folder.js';
import { childOf, parentOf, type Tree, treePath } from '../../delivery/tree.js';
import { renderAroundUnknowns } from '../../delivery/variants/index.js';
import type { ManifestFile, ServedApi } from '../../manifest/file.js';
import { KUSTOMIZATION_NAMES } from '../../manifest/recognize.js';
import { isObject, type Json } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { stringifyJson } from '../../object/stringify.js';
import { unpackChart } from '../archive-tree.js';
import { lookAt } from '../disk.js';
import { ExactRemotes, type RemoteSource } from '../remote/exact-remotes.js';
import { type RemoteOptions, Remotes } from '../remote/remotes.js';
import { ChartApis } from './chart-apis.js';
import { ChartBuilding, type ChartTarget } from './chart-build.js';
import { ChartRenders } from './chart-renders.js';
import { textsOf } from './chart-text.js';
import { ComposedTree } from './composed-tree.js';
import { Draft } from './draft.js';
import type { Bounds } from './draft-run.js';
import { NoRenderer } from './failure.js';
import { type Grafted, withGrafts } from './grafts.js';
import { findHelm } from './helm.js';
import { Jobs } from './jobs.js';
import { KustomizationBuilding } from './kustomization-build.js';
import { Kustomizations } from './kustomizations.js';
import { findKustomize, KUSTOMIZATION_FILE } from './kustomize.js';
import { staleLockFor } from './lacking-charts.js';
import { withRepositoryUrl } from './named-repositories.js';
import type { RenderTarget } from './request.js';
import type { Runner } from './runner.js';
import { type Staged, stage } from './stage.js';

export interface BuilderOptions extends RemoteOptions {
  /** Called as each render starts, counting from 1. */
  onRender?(number: number, total: number): void;
}

export class Builds {
  readonly charts: ChartRenders;
  readonly remotes: Remotes;
  /** For tracers, which run when the renders are over. */
  readonly reach: Reach;
  readonly #source: RemoteSource;
  readonly #jobs: Jobs;
  readonly #kustomizations: Kustomizations;
  readonly #composed = new Map<string, Tree>();

  /** With `isExact`, it is for a sync. */
  constructor(options: BuilderOptions, runner: Runner, { isExact = false } = {}) {
    this.#jobs = new Jobs(runner, options.onRender);
    this.remotes = new Remotes(options, runner.scratch);
    this.#source = isExact ? new ExactRemotes(options, runner.scratch) : this.remotes;
    this.charts = new ChartRenders(this.#jobs, this.#source, options.env);
    this.reach = {
      unpack: unpackChart,
      obtained: (remote) => this.remotes.obtained(withRepositoryUrl(remote, options.env)),
    };
    this.#kustomizations = new Kustomizations(realpathSync.native(options.cwd));
  }

  /** @param atHand may hold CRDs, whose APIs a chart then sees */
  builderFor(target: RenderTarget, atHand: readonly ManifestFile[]): Builder {
    let apis: ServedApi[] | undefined;
    const chartTarget: ChartTarget = {
      kubernetesVersion: target.kubernetesVersion,
      apis() {
        apis ??= new ChartApis(target, atHand).given;
        return apis;
      },
      mayServeMore: !target.served,
    };
    return {
      kustomize: (build) => unlessMissing(this.kustomize(build, chartTarget)),
      helm: (build) => unlessMissing(this.#helm({ ...build, steadiesNames: true }, chartTarget)),
      compose: (files) => this.#compose(files),
    };
  }

  /** @throws NoRenderer */
  async kustomize(build: KustomizeBuild, target: ChartTarget, bounds: Bounds = {}): Promise<Built> {
    findKustomize(this.#jobs.runner);
    const helm = (chart: ChartBuild): Promise<Built> => this.#helm(chart, target);
    const means = { jobs: this.#jobs, remotes: this.#source, ...bounds, refusesCharts: build.refusesCharts, helm };
    return new KustomizationBuilding(await this.draftOf(build), means).run();
  }

  /** With all that its URLs lead to. */
  draftOf({ tree, folder, kustomization }: KustomizeBuild): Promise<Grafted> {
    const real = lookAt(join(tree.top, folder))?.real ?? join(tree.top, folder);
    const name = KUSTOMIZATION_NAMES.find((one) => tree.kindAt(childOf(folder, one))) ?? KUSTOMIZATION_FILE;
    const content = isObject(kustomization?.value) ? kustomization.value : {};
    const onDisk = kustomization ? undefined : this.#kustomizations.at(real);
    const root = onDisk ?? { folder: real, name, isComponent: false, content };
    return withGrafts(
      (grafts) => new Draft(tree, root, this.#kustomizations.dependenciesOf(root, grafts), kustomization),
      { remotes: this.#source, compose: (files) => this.#compose(files) },
    );
  }

  async #helm(build: ChartBuild, target: ChartTarget): Promise<Built> {
    findHelm(this.#jobs.runner);
    const { tree, chart, defaults, values, settings } = build;
    const ready = await this.charts.open(tree, chart, {
      defaults: defaults && stringifyJson(mergedValues(defaults.map(({ value }) => value))),
      values: mergedValues([...values.map(({ value }) => value), ...(settings ?? []).map(asValues)]),
      isForFlux: build.mode === 'install',
    });
    const built = await renderAroundUnknowns(
      build,
      (one) => new ChartBuilding(one, ready, target, this.charts).run(),
      () => textsOf(ready.location),
    );
    // Flux follows the lock, where Argo CD runs `helm dependency build`.
    const unlocked = build.mode === 'template' ? ready.chart.unlocked : undefined;
    return unlocked ? { ...built, failures: [...built.failures, staleLockFor(unlocked)] } : built;
  }

  #compose(wanted: ReadonlyMap<string, Copy>): Tree {
    const isInFile = (path: string): boolean => path !== '' && (wanted.has(parentOf(path)) || isInFile(parentOf(path)));
    const files = new Map(
      [...wanted].filter(
        ([path, copy]) =>
          treePath(path) === path && !isInFile(path) && ('text' in copy || copy.tree.kindAt(copy.path) === 'file'),
      ),
    );
    const entries = [...files].map(([path, copy]): [string, Staged] => [
      path,
      'text' in copy ? { content: copy.text } : { copyOf: join(copy.tree.top, copy.path) },
    ]);
    const create = (): Tree => new ComposedTree(stage(this.#jobs.runner.scratch, new Map(entries)), files);
    return getOrCreate(this.#composed, JSON.stringify(entries), create);
  }
}

/** As far as a dependency's condition can read it. */
function asValues({ flag, name, value: { value = null } }: ValueSetting): Json {
  const isBoolean = flag === 'set' && /^(?:true|false)$/i.test(String(value));
  const leaf = isBoolean ? /^true$/i.test(String(value)) : value;
  return name.split('.').reduceRight((inner: Json, key) => ({ [key]: inner }), leaf);
}

/** With no inputs, so that the files are checked as they would be if nothing delivered them. */
function unlessMissing(building: Promise<Built>): Promise<Built> {
  return building.catch((error: unknown) => {
    if (!(error instanceof NoRenderer)) throw error;
    return { files: [], inputs: [], failures: [{ message: error.message, isCertain: false }] };
  });
}
