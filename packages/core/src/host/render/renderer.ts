// The one way to render charts and kustomizations. It tells what each gave, and leaves the meaning to the command.

import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import type { Reach } from '../../delivery/trace/folder.js';
import { type InputPath, isFor, type ManifestFile, type ServedApi } from '../../manifest/file.js';
import type { Source } from '../../manifest/source.js';
import { allOf } from '../../object/attempt.js';
import { UserError } from '../../object/user-error.js';
import { readSource } from '../read-source.js';
import type { RemoteOptions } from '../remote/remotes.js';
import { ChartApis } from './chart-apis.js';
import {
  DEFAULT_RELEASE,
  MAX_AT_ONCE,
  markerFileOf,
  type Rendered,
  type RenderRequest,
  type RenderRoot,
  type RenderTarget,
} from './request.js';
import { RootRenders } from './root-renders.js';
import { withRunner } from './runner.js';
import { tracerOf } from './tracers.js';

/** Charts that define CRDs by what they see of each other's might never settle. */
const MAX_ROUNDS = 5;

export interface RenderOptions {
  /** The files of `--values`. */
  values?: readonly string[];
  release?: string;
  /** Called as each render starts, counting from 1. */
  onRender?(number: number, total: number): void;
}

export class Renderer {
  /** Kept, since a pipe can be read only once. */
  #values: Source[] | undefined;
  /** A kustomization with no charts gives the same for every target. */
  readonly #built = new Map<RenderRequest, Rendered>();

  /** @param context its `root` counts as part of the repository, as `cwd` does */
  constructor(
    private readonly options: RenderOptions,
    readonly context: RemoteOptions,
  ) {}

  /**
   * Gives each chart the options' values and release. It reads the values now, while Ctrl-C can end the wait for a pipe.
   * @throws UserError if they cannot be read
   */
  requestsFor(roots: readonly RenderRoot[], namespace = 'default'): RenderRequest[] {
    const { values = [], release = DEFAULT_RELEASE } = this.options;
    return roots.map((root) => {
      if (root.kind === 'kustomization') return root;
      this.#values ??= values.map((file) => {
        const { source, problem } = readSource(resolve(this.context.cwd, file), file);
        if (problem) throw cannotRender(root, `--values ${file}: ${problem.message}`);
        return source;
      });
      return { ...root, values: this.#values, release, namespace };
    });
  }

  /**
   * For a sync: each is rendered whole, or not at all. In the order of the requests.
   * @throws UserError if Helm or Kustomize is missing, or a release has a bad name
   */
  render(requests: RenderRequest[], target: RenderTarget): Promise<Rendered[]> {
    return this.#render(requests, target, [], 'exactly');
  }

  async #render(
    requests: RenderRequest[],
    target: RenderTarget,
    atHand: ManifestFile[],
    way: 'exactly' | 'forCheck',
  ): Promise<Rendered[]> {
    if (requests.length === 0) return [];
    const apis = requests.some(({ kind }) => kind === 'chart') ? new ChartApis(target, atHand) : undefined;
    const limit = pLimit(Math.min(availableParallelism(), MAX_AT_ONCE));
    return withRunner(this.context, async (runner) => {
      const renders = new RootRenders(this.context, runner, { isExact: way === 'exactly' });
      const results = new Map<RenderRequest, Rendered>();
      const seen = new Map<RenderRequest, readonly ServedApi[]>();
      // Only a render shows which CRDs it has. A chart that would see more APIs for them is rendered again.
      for (let round = 1; round <= MAX_ROUNDS; round++) {
        const due = requests.filter((request) => {
          const before = seen.get(request);
          seen.set(request, apis && request.kind === 'chart' ? apis.seenBy(request) : []);
          return JSON.stringify(before) !== JSON.stringify(seen.get(request));
        });
        const step = async (request: RenderRequest, index: number): Promise<void> => {
          this.options.onRender?.(index + 1, due.length);
          const rendered =
            this.#built.get(request) ??
            this.#traced(
              await renders[way](request, { ...target, served: seen.get(request) }).catch((error: unknown) => {
                throw error instanceof UserError ? cannotRender(request, error.message) : error;
              }),
              renders.reach,
            );
          if (!dependsOnTarget(request)) this.#built.set(request, rendered);
          results.set(request, rendered);
          await apis?.note(rendered, round === 1, runner);
        };
        await allOf(due.map((request, index) => limit(step, request, index)));
      }
      return requests.flatMap((request) => results.get(request) ?? []);
    });
  }

  /**
   * For a check, which also gets what is left of a failed render. A chart has its files for each target, marked with that one's version.
   * @param atHand may hold CRDs, whose APIs a chart then sees
   * @throws UserError as `render` does
   */
  async renderForEach(
    requests: RenderRequest[],
    targets: readonly RenderTarget[],
    atHand: ManifestFile[],
  ): Promise<Rendered[]> {
    const merged = new Map<RenderRequest, Rendered>();
    for (const target of targets) {
      const { kubernetesVersion = '' } = target;
      const own = atHand.filter((file) => isFor(kubernetesVersion, file));
      for (const rendered of await this.#render(requests, target, own, 'forCheck')) {
        const { request, files } = rendered;
        const earlier = merged.get(request)?.files ?? [];
        const marked = files.map((file) => ({ ...file, kubernetesVersion }));
        merged.set(request, dependsOnTarget(request) ? { ...rendered, files: [...earlier, ...marked] } : rendered);
      }
    }
    return [...merged.values()];
  }

  /** The files in the `crds` folders of the packaged subcharts and the dependencies of these charts. */
  async subchartCrdsOf(charts: readonly InputPath[]): Promise<ManifestFile[]> {
    if (charts.length === 0) return [];
    return withRunner(this.context, async (runner) => {
      const renders = new RootRenders(this.context, runner);
      return (await allOf(charts.map(({ real }) => renders.subchartCrdsOf(real)))).flat();
    });
  }

  /** Nothing is loaded or read for a tracer until a report asks it. */
  #traced(rendered: Rendered, reach: Reach): Rendered {
    const { request, files } = rendered;
    const traced = (file: ManifestFile): ManifestFile =>
      file.renderedFrom ? { ...file, tracer: (object) => tracerOf(request, file, this.context, reach)(object) } : file;
    return { ...rendered, files: files.map(traced) };
  }
}

function dependsOnTarget(root: RenderRoot): boolean {
  if (root.kind === 'chart') return true;
  // A remote base may have charts too.
  return root.dependencies.charts.length > 0 || root.dependencies.uses.some(({ kind }) => kind === 'remote');
}

function cannotRender(root: RenderRoot, reason: string): UserError {
  return new UserError(`cannot render ${markerFileOf(root)}: ${reason}`);
}
