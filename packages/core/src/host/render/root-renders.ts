// Renders a chart or a kustomization that nothing delivers.
import { realpathSync } from 'node:fs';
import { parse } from 'node:path';
import type { BuildFailure } from '../../delivery/builds.js';
import { findingOf } from '../../delivery/outcomes.js';
import type { Reach } from '../../delivery/trace/folder.js';
import type { Tree } from '../../delivery/tree.js';
import { type ManifestFile, THE_FILE } from '../../manifest/file.js';
import { getOrCreate, groupBy } from '../../object/maps.js';
import { show } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';
import { DiskTree } from '../disk-tree.js';
import { isInside } from '../paths.js';
import { repositoryOf } from '../repository.js';
import { type BuilderOptions, Builds } from './builder.js';
import { asRemains, type ChartRun, mayHaveRemains, placedIn, type ReadyChart, SKIP_SCHEMA } from './chart-renders.js';
import { orFailure, RenderFailure } from './failure.js';
import { findHelm, type HelmOutput, isReleaseName, runHelm } from './helm.js';
import { NOT_ENABLED, remoteFailureOf } from './kustomization-build.js';
import { runKustomize } from './kustomize.js';
import { checkReleaseSize } from './release-size.js';
import {
  type ChartRequest,
  type KustomizationRoot,
  type Rendered,
  type RenderRequest,
  type RenderTarget,
  renderedFile,
} from './request.js';
import type { Runner } from './runner.js';
import { pathInTree } from './stage.js';
import { hasRemoteSchema } from './values-schema.js';

export class RootRenders {
  readonly #builds: Builds;
  readonly #trees = new Map<string, Tree>();

  constructor(
    private readonly options: BuilderOptions,
    private readonly runner: Runner,
  ) {
    this.#builds = new Builds(options, runner);
  }

  get reach(): Reach {
    return this.#builds.reach;
  }

  /**
   * With nothing added and nothing taken out, since a sync deletes what a render lacks.
   * @throws UserError
   */
  async exactly(request: RenderRequest, target: RenderTarget): Promise<Rendered> {
    const failed = ({ finding }: RenderFailure): Rendered => ({
      request,
      files: [{ ...renderedFile(request), problem: finding }],
    });
    if (request.kind === 'kustomization') {
      const text = await orFailure(this.#buildInPlace(request));
      if (text instanceof RenderFailure) return failed(text);
      return { request, files: text.trim() ? [renderedFile(request, request.marker, text)] : [] };
    }
    const { real: location, file: name } = request.folder;
    const run = this.#runOf(request, target);
    const flags = hasRemoteSchema(location) ? [...run.flags, SKIP_SCHEMA] : run.flags;
    const output = await orFailure(runHelm({ ...run, flags, location, name }, this.runner));
    return output instanceof RenderFailure ? failed(output) : renderedChart(request, output);
  }

  /** @throws UserError */
  async forCheck(request: RenderRequest, target: RenderTarget): Promise<Rendered> {
    // The whole disk, since a chart may have links to anywhere, and a kustomization bases.
    const { root } = parse(request.folder.real);
    const tree = getOrCreate(this.#trees, root, () => new DiskTree(root, this.options));
    const path = pathInTree(tree, request.folder.real) ?? '';
    if (request.kind === 'kustomization') return this.#checkKustomization(request, tree, path, target);
    const ready = this.#builds.charts.open(tree, path);
    const run = this.#runOf(request, target);
    const output = await this.#builds.charts.render(ready, run);
    if (output instanceof RenderFailure) {
      const left = mayHaveRemains(ready, output) ? await this.#remainsOf(request, ready, run) : [];
      return { request, files: [...problemsOf(request, [placedIn(ready.chart, output)]), ...left] };
    }
    const rendered = renderedChart(request, output);
    const files = rendered.files.map(
      (file): ManifestFile => ({ ...file, installer: 'Helm', chart: request.folder.path }),
    );
    const tooLarge = checkReleaseSize(ready, output.texts, request.values);
    if (tooLarge.length > 0) files.push({ ...renderedFile(request), remarks: new Map([[THE_FILE, tooLarge]]) });
    return { ...rendered, files };
  }

  async #remainsOf(request: ChartRequest, { chart }: ReadyChart, run: ChartRun): Promise<ManifestFile[]> {
    const hollow = this.#builds.charts.open(chart.tree, chart.path, undefined, true);
    const output = await this.#builds.charts.render(hollow, run);
    return output instanceof RenderFailure ? [] : asRemains(renderedChart(request, output).files, hollow);
  }

  async #checkKustomization(
    request: KustomizationRoot,
    tree: Tree,
    folder: string,
    target: RenderTarget,
  ): Promise<Rendered> {
    const chartTarget = { kubernetesVersion: target.kubernetesVersion, apis: (): [] => [], mayServeMore: false };
    const bounds = { isRestricted: request.dependencies.outside.length === 0, barred: this.#barredOf(request) };
    const { files, failures } = await this.#builds.kustomize({ tree, folder }, chartTarget, bounds);
    const raw = files.filter(({ renderedFrom }) => !renderedFrom);
    const rendered = files.filter(({ renderedFrom }) => renderedFrom);
    // One file, as far as the same is known of its objects.
    const joined = [...groupBy(rendered, ({ unknowns }) => unknowns)].map(([unknowns, alike]) => ({
      ...renderedFile(request, request.marker, alike.map(({ source }) => source.text).join('---\n')),
      unknowns,
      isPartial: alike[0]?.isPartial,
      lacksOnlySecrets: alike[0]?.lacksOnlySecrets,
    }));
    return { request, files: [...problemsOf(request, failures), ...joined, ...raw] };
  }

  async #buildInPlace(request: KustomizationRoot): Promise<string> {
    const { faults, uses, charts, outside } = request.dependencies;
    // What cannot be read might name a remote base.
    if (faults[0]) throw new RenderFailure(faults[0]);
    // Nothing would refuse such a chart's hooks, or notice that it gives something else each time.
    if (charts.length > 0)
      throw new RenderFailure(
        'it has helmCharts, and Kustomize is not allowed to run Helm; pipe in "kustomize build --enable-helm"',
        { isCertain: false },
      );
    const remotes = uses.filter(({ kind }) => kind === 'remote');
    if (remotes.length > 0 && !this.options.allowRemote) throw remoteFailureOf(remotes);
    const isRestricted = outside.length === 0 || this.#barredOf(request).length > 0;
    const options = { online: remotes.length > 0, isRestricted };
    return runKustomize(request.folder.real, options, this.runner).catch((error: Error) => {
      if (!NOT_ENABLED.test(error.message)) throw error;
      throw new RenderFailure(`${error.message}; Keelguard runs no plugins, so pipe the rendered text in`);
    });
  }

  /** Flux lets a kustomization use any file of its repository, where Kustomize allows only its folder. */
  #barredOf({ folder, dependencies: { outside } }: KustomizationRoot): string[] {
    const homes = [this.options.cwd, this.options.root].map((home) => realpathSync.native(home));
    const repository = [...homes, repositoryOf(folder.real) ?? folder.real];
    return outside.filter((file) => !repository.some((top) => isInside(file, top)));
  }

  #runOf({ values, release, namespace }: ChartRequest, { kubernetesVersion, served = [] }: RenderTarget): ChartRun {
    findHelm(this.runner);
    if (!isReleaseName(release))
      throw new UserError(
        `${show(release)} cannot name a release; give --release a DNS subdomain of at most 53 characters`,
      );
    return { release, namespace, values, flags: ['--include-crds'], kubernetesVersion, served };
  }
}

function renderedChart(request: ChartRequest, { texts, dropsHook }: HelmOutput): Rendered {
  return { request, files: [...texts].map(([template, text]) => renderedFile(request, template, text)), dropsHook };
}

function problemsOf(request: RenderRequest, failures: readonly BuildFailure[]): ManifestFile[] {
  // No Flux or Argo CD object gave the values, so their refusal is none of the `gitops` rules'.
  return failures.map((failure, index) => ({
    ...renderedFile(request),
    problem: findingOf({ ...failure, refusedValue: undefined }, [], index),
  }));
}
