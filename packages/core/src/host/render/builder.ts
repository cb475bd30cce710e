// Runs the builds that Flux and Argo CD would run.
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Builder, Built, ChartBuild, Copy, KustomizeBuild } from '../../delivery/builds.js';
import type { Reach } from '../../delivery/trace/folder.js';
import { childOf, parentOf, type Tree, treePath } from '../../delivery/tree.js';
import { renderAroundUnknowns } from '../../delivery/variants/index.js';
import type { ManifestFile, ServedApi } from '../../manifest/file.js';
import { KUSTOMIZATION_NAMES } from '../../manifest/recognize.js';
import { isObject } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { unpackChart } from '../archive-tree.js';
import { lookAt } from '../disk.js';
import { type RemoteOptions, Remotes } from '../remote/remotes.js';
import { ChartApis } from './chart-apis.js';
import { ChartBuilding, type ChartTarget } from './chart-build.js';
import { ChartRenders } from './chart-renders.js';
import { ComposedTree } from './composed-tree.js';
import { Draft } from './draft.js';
import { NoRenderer } from './failure.js';
import { findHelm } from './helm.js';
import { Jobs } from './jobs.js';
import { type Bounds, KustomizationBuilding } from './kustomization-build.js';
import { Kustomizations } from './kustomizations.js';
import { KUSTOMIZATION_FILE } from './kustomize.js';
import type { RenderTarget } from './request.js';
import type { Runner } from './runner.js';
import { type Staged, stage } from './stage.js';

export interface BuilderOptions extends RemoteOptions {
  allowRemote?: boolean;
  /** Called as each render starts, counting from 1. */
  onRender?(number: number, total: number): void;
}

export class Builds {
  readonly charts: ChartRenders;
  readonly remotes: Remotes;
  /** For tracers, which run when the renders are over. */
  readonly reach: Reach = { unpack: unpackChart, obtained: (remote) => this.remotes.obtained(remote) };
  readonly #jobs: Jobs;
  readonly #kustomizations: Kustomizations;
  readonly #composed = new Map<string, Tree>();

  constructor(
    private readonly options: BuilderOptions,
    runner: Runner,
  ) {
    this.#jobs = new Jobs(runner, options.onRender);
    this.remotes = new Remotes(options, runner.scratch);
    this.charts = new ChartRenders(this.#jobs);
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
      helm: (build) => unlessMissing(this.#helm(build, chartTarget)),
      compose: (files) => this.#compose(files),
    };
  }

  /** @throws NoRenderer */
  async kustomize(build: KustomizeBuild, target: ChartTarget, bounds: Bounds = {}): Promise<Built> {
    const { tree, folder, kustomization, refusesCharts } = build;
    const real = lookAt(join(tree.top, folder))?.real ?? join(tree.top, folder);
    const name = KUSTOMIZATION_NAMES.find((one) => tree.kindAt(childOf(folder, one))) ?? KUSTOMIZATION_FILE;
    const content = isObject(kustomization?.value) ? kustomization.value : {};
    const onDisk = kustomization ? undefined : this.#kustomizations.at(real);
    const root = onDisk ?? { folder: real, name, isComponent: false, content };
    const draft = new Draft(tree, root, this.#kustomizations.dependenciesOf(root), kustomization);
    const helm = (chart: ChartBuild): Promise<Built> => this.#helm(chart, target);
    const means = { jobs: this.#jobs, allowRemote: this.options.allowRemote, ...bounds, refusesCharts, helm };
    return new KustomizationBuilding(draft, means).run();
  }

  async #helm(build: ChartBuild, target: ChartTarget): Promise<Built> {
    findHelm(this.#jobs.runner);
    const building = (one: ChartBuild): ChartBuilding => new ChartBuilding(one, target, this.charts);
    return renderAroundUnknowns(
      build,
      (one) => building(one).run(),
      () => building(build).texts,
    );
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

/** With no inputs, so that the files are checked as they would be if nothing delivered them. */
function unlessMissing(building: Promise<Built>): Promise<Built> {
  return building.catch((error: unknown) => {
    if (!(error instanceof NoRenderer)) throw error;
    return { files: [], inputs: [], failures: [{ message: error.message, isCertain: false }] };
  });
}
