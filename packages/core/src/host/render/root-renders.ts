// Renders a chart or a kustomization that nothing delivers.
import { realpathSync } from 'node:fs';
import { parse } from 'node:path';
import type { BuildFailure } from '../../delivery/builds.js';
import { mergedValues } from '../../delivery/merge-values.js';
import { findingOf } from '../../delivery/outcomes.js';
import type { Reach } from '../../delivery/trace/folder.js';
import type { Tree } from '../../delivery/tree.js';
import { type ManifestFile, THE_FILE } from '../../manifest/file.js';
import type { KubeObject } from '../../object/identity.js';
import { getOrCreate, groupBy } from '../../object/maps.js';
import { listed, show } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';
import { mapsIn } from '../disk.js';
import { DiskTree } from '../disk-tree.js';
import { isInside } from '../paths.js';
import { repositoryOf } from '../repository.js';
import { blankPartsIn } from './blank-parts.js';
import { type BuilderOptions, Builds } from './builder.js';
import { locationOf, type Part } from './chart.js';
import { asRemains, type ChartRun, mayHaveRemains, placedIn, type ReadyChart, surveyOf } from './chart-renders.js';
import type { Bounds } from './draft-run.js';
import { blankRemotesOf, buildExactly } from './exact-kustomization.js';
import { orFailure, RenderFailure } from './failure.js';
import { findHelm, type HelmOutput, isReleaseName } from './helm.js';
import { findKustomize } from './kustomize.js';
import { lackOf, staleLockFor } from './lacking-charts.js';
import { isNamedAnew } from './random-names.js';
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
import { unwalkedCrdsOf } from './subchart-crds.js';

export class RootRenders {
  readonly #builds: Builds;
  readonly #trees = new Map<string, Tree>();

  /** `exactly` needs `isExact`. */
  constructor(
    private readonly options: BuilderOptions,
    private readonly runner: Runner,
    { isExact = false } = {},
  ) {
    this.#builds = new Builds(options, runner, { isExact });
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
    const { tree, path } = this.#partOf(request.folder.real);
    if (request.kind === 'kustomization') {
      findKustomize(this.runner);
      const grafted = await this.#builds.draftOf({ tree, folder: path });
      const text = await orFailure(buildExactly(grafted, this.#boundsOf(request), this.runner));
      if (text instanceof RenderFailure) return failed(text);
      const files = text.trim() ? [renderedFile(request, request.marker, text)] : [];
      return { request, files, blanks: blankRemotesOf(grafted) };
    }
    const run = this.#runOf(request, target);
    const ready = await this.#builds.charts.open(tree, path, {});
    const { broken, borrowed, missing, unlocked } = ready.chart;
    if (unlocked) return failed(new RenderFailure(staleLockFor(unlocked).message));
    // Even one that seems turned off, since its own defaults may turn it on.
    if (missing.length > 0) return failed(lackOf(missing));
    if (broken.length > 0) return failed(new RenderFailure(`${listed(broken)} cannot be read`));
    const output = await this.#builds.charts.render(ready, run);
    if (output instanceof RenderFailure) return { ...failed(output), location: ready.location };
    const blanks = borrowed.flatMap((part) => blankPartsIn(locationOf(part), this.options));
    return { ...renderedChart(request, output), location: ready.location, blanks };
  }

  /** @throws UserError */
  async forCheck(request: RenderRequest, target: RenderTarget): Promise<Rendered> {
    if (request.kind === 'kustomization') return this.#checkKustomization(request, target);
    const run = this.#runOf(request, target);
    const { tree, path } = this.#partOf(request.folder.real);
    const values = mergedValues(request.values.flatMap((source) => mapsIn(source).maps));
    const ready = await this.#builds.charts.open(tree, path, { values });
    const { location } = ready;
    const output = await this.#builds.charts.render(ready, run);
    if (output instanceof RenderFailure) {
      const left = mayHaveRemains(ready, output) ? await this.#remainsOf(request, ready, run) : [];
      return { request, files: [...problemsOf(request, [placedIn(ready.chart, output)]), ...left], location };
    }
    const rendered = renderedChart(request, output);
    const { unsteadyCalls } = surveyOf(ready);
    const isNew = (object: KubeObject): boolean => isNamedAnew(object, unsteadyCalls, true);
    const files = rendered.files.map(
      (file): ManifestFile => ({ ...file, installer: 'Helm', chart: request.folder.path, isNamedAnew: isNew }),
    );
    const tooLarge = checkReleaseSize(ready, output.texts, request.values);
    if (tooLarge.length > 0) files.push({ ...renderedFile(request), remarks: new Map([[THE_FILE, tooLarge]]) });
    return { ...rendered, files, location };
  }

  /** With no render. A dependency that cannot be had is passed over, since it may well have no CRD. */
  async subchartCrdsOf(real: string): Promise<ManifestFile[]> {
    const { tree, path } = this.#partOf(real);
    const { chart } = await this.#builds.charts.open(tree, path, {});
    for (const { lack } of chart.missing)
      if (lack && lack.cause !== 'unfetched') this.options.downloads.notices.add(`--crds: ${lack.reason}`);
    return unwalkedCrdsOf(chart);
  }

  /** In the whole disk, since a chart may have links to anywhere, and a kustomization bases. */
  #partOf(real: string): Part {
    const { root } = parse(real);
    const tree = getOrCreate(this.#trees, root, () => new DiskTree(root, this.options));
    return { tree, path: pathInTree(tree, real) ?? '' };
  }

  async #remainsOf(request: ChartRequest, ready: ReadyChart, run: ChartRun): Promise<ManifestFile[]> {
    const hollow = this.#builds.charts.hollowOf(ready);
    const output = await this.#builds.charts.render(hollow, run);
    return output instanceof RenderFailure ? [] : asRemains(renderedChart(request, output).files, hollow);
  }

  async #checkKustomization(request: KustomizationRoot, target: RenderTarget): Promise<Rendered> {
    const { tree, path: folder } = this.#partOf(request.folder.real);
    const chartTarget = { kubernetesVersion: target.kubernetesVersion, apis: (): [] => [], mayServeMore: false };
    const { files, failures } = await this.#builds.kustomize({ tree, folder }, chartTarget, this.#boundsOf(request));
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

  /** Flux lets a kustomization use any file of its repository, where Kustomize allows only its folder. */
  #boundsOf({ folder, dependencies: { outside } }: KustomizationRoot): Bounds {
    const homes = [this.options.cwd, this.options.root].map((home) => realpathSync.native(home));
    const repository = [...homes, repositoryOf(folder.real) ?? folder.real];
    return { isRestricted: outside.length === 0, isBarred: (real) => !repository.some((top) => isInside(real, top)) };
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
