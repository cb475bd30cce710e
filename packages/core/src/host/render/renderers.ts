// Turns roots into the files that the engine reads.
import { availableParallelism } from 'node:os';
import { join, relative } from 'node:path';
import type { ManifestFile, ServedApi } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { UserError } from '../../object/user-error.js';
import { pathIn } from '../paths.js';
import { ChartApis } from './chart-apis.js';
import { RenderFailure } from './failure.js';
import { type ChartOutput, Helm, showCrds } from './helm.js';
import { buildKustomization } from './kustomize.js';
import type { Root } from './layout.js';
import type { Origin, RenderOptions } from './options.js';
import { type Runner, withRunner } from './runner.js';

const MAX_AT_ONCE = 4;
/** Charts that define CRDs by what they see of each other's might never settle. */
const MAX_ROUNDS = 5;
const CRDS_FOLDER = /^(?:charts[/\\][^/\\]+[/\\])*crds[/\\]/;

export interface Rendered {
  root: Root;
  /** One with a `problem`, if it failed. */
  files: ManifestFile[];
  dropsHook?: boolean;
}

export class Renderers {
  #knownHelm: Helm | undefined;

  constructor(
    private readonly options: RenderOptions,
    private readonly origin: Origin,
  ) {}

  /** The `--values` files, once a chart has been rendered. */
  get values(): readonly Source[] {
    return this.#knownHelm?.values ?? [];
  }

  /**
   * In the order of the roots.
   * @param atHand may hold CRDs, whose APIs a chart then sees
   * @throws UserError if a renderer is missing, or the options are bad
   */
  async render(
    roots: readonly Root[],
    homes: readonly string[],
    atHand: readonly ManifestFile[] = [],
  ): Promise<Rendered[]> {
    if (roots.length === 0) return [];
    const chart = roots.find(({ reach }) => !reach);
    // Its values may come from a pipe, and Ctrl-C could not end that wait once there is a runner to clean up.
    if (chart) await naming(chart, async () => this.#helm());
    const apis = chart && new ChartApis(this.options, atHand);
    return withRunner(this.origin, async (runner) => {
      const results = new Map<Root, Rendered>();
      const seen = new Map<Root, readonly ServedApi[]>();
      // Only a render shows which CRDs it has. A chart that would see more APIs for them is rendered again.
      for (let round = 1; round <= MAX_ROUNDS; round++) {
        const due = roots.filter((root) => {
          const before = seen.get(root);
          seen.set(root, root.reach || !apis ? [] : apis.seenBy(root));
          return JSON.stringify(before) !== JSON.stringify(seen.get(root));
        });
        await inParallel(due, (root, index) =>
          naming(root, async () => {
            this.options.onRender?.(index + 1, due.length);
            const rendered = await this.#renderOne(root, homes, seen.get(root) ?? [], runner);
            results.set(root, rendered);
            if (apis) await noteCrds(apis, rendered, round === 1, runner);
          }),
        );
      }
      return roots.flatMap((root) => results.get(root) ?? []);
    });
  }

  async #renderOne(
    root: Root,
    homes: readonly string[],
    apis: readonly ServedApi[],
    runner: Runner,
  ): Promise<Rendered> {
    try {
      const { texts, dropsHook } = await this.#run(root, homes, apis, runner);
      return { root, dropsHook, files: [...texts].map(([name, text]) => renderedFile(root, name, text)) };
    } catch (error) {
      if (!(error instanceof RenderFailure)) throw error;
      return { root, files: [{ ...renderedFile(root), problem: error.finding }] };
    }
  }

  async #run(
    { folder, marker, reach }: Root,
    homes: readonly string[],
    apis: readonly ServedApi[],
    runner: Runner,
  ): Promise<ChartOutput> {
    if (!reach) return this.#helm().template(folder.real, apis, runner);
    const text = await buildKustomization(folder.real, reach, { ...this.options, homes }, runner);
    return { texts: new Map(text.trim() ? [[marker, text]] : []), dropsHook: false };
  }

  #helm(): Helm {
    this.#knownHelm ??= new Helm(this.options, this.origin.cwd);
    return this.#knownHelm;
  }
}

/** All are awaited, so that no program outlives the folder that it reads. */
async function inParallel(roots: readonly Root[], step: (root: Root, index: number) => Promise<void>): Promise<void> {
  const queue = roots.entries();
  const work = async (): Promise<void> => {
    for (const [index, root] of queue) await step(root, index);
  };
  const workers = await Promise.allSettled(Array.from({ length: Math.min(availableParallelism(), MAX_AT_ONCE) }, work));
  for (const worker of workers) if (worker.status === 'rejected') throw worker.reason;
}

async function noteCrds(apis: ChartApis, { root, files }: Rendered, isFirst: boolean, runner: Runner): Promise<void> {
  apis.noteRender(root, files);
  if (root.reach) return;
  if (!files.some(({ problem }) => problem)) {
    const isInCrdsFolder = ({ source }: ManifestFile): boolean =>
      CRDS_FOLDER.test(relative(root.folder.file, source.file));
    apis.noteCrdsFolders(root, files.filter(isInCrdsFolder));
  } else if (isFirst) {
    // It may have failed for want of one of its own CRDs.
    apis.noteCrdsFolders(root, [renderedFile(root, root.marker, await showCrds(root.folder.real, runner))]);
  }
}

async function naming<Result>({ folder, marker }: Root, step: () => Promise<Result>): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`cannot render ${join(folder.file, marker)}: ${error.message}`);
  }
}

export function renderedFile({ folder, marker }: Root, name = marker, text = ''): ManifestFile {
  const source = new Source(join(folder.file, name), text, { isRendered: true });
  return { source, path: pathIn(folder, name), named: true };
}
