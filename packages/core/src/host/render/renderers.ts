// Turns roots into the files that the engine reads.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { ManifestFile } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { UserError } from '../../user-error.js';
import { pathIn } from '../paths.js';
import { RenderFailure } from './failure.js';
import { type ChartOutput, Helm } from './helm.js';
import { buildKustomization } from './kustomize.js';
import type { Root } from './layout.js';
import type { Origin, RenderOptions } from './options.js';
import { type Runner, withRunner } from './runner.js';

const MAX_AT_ONCE = 4;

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

  /**
   * In the order of the roots.
   * @throws UserError if a renderer is missing, or the options are bad
   */
  async render(roots: readonly Root[], homes: readonly string[]): Promise<Rendered[]> {
    if (roots.length === 0) return [];
    const chart = roots.find(({ reach }) => !reach);
    // Its values may come from a pipe, and Ctrl-C could not end that wait once there is a runner to clean up.
    if (chart) await naming(chart, async () => this.#helm());
    return withRunner(this.origin, async (runner) => {
      const results: Rendered[] = [];
      const queue = roots.entries();
      const work = async (): Promise<void> => {
        for (const [index, root] of queue) {
          this.options.onRender?.(index + 1, roots.length);
          results[index] = await naming(root, () => this.#renderOne(root, homes, runner));
        }
      };
      // All are awaited, so that no program outlives the folder that it reads.
      const workers = await Promise.allSettled(
        Array.from({ length: Math.min(availableParallelism(), MAX_AT_ONCE) }, work),
      );
      for (const worker of workers) if (worker.status === 'rejected') throw worker.reason;
      return results;
    });
  }

  async #renderOne(root: Root, homes: readonly string[], runner: Runner): Promise<Rendered> {
    try {
      const { texts, dropsHook } = await this.#run(root, homes, runner);
      return { root, dropsHook, files: [...texts].map(([name, text]) => renderedFile(root, name, text)) };
    } catch (error) {
      if (!(error instanceof RenderFailure)) throw error;
      return { root, files: [{ ...renderedFile(root), problem: error.finding }] };
    }
  }

  async #run({ folder, marker, reach }: Root, homes: readonly string[], runner: Runner): Promise<ChartOutput> {
    if (!reach) return this.#helm().template(folder.real, runner);
    const text = await buildKustomization(folder.real, reach, { ...this.options, homes }, runner);
    return { texts: new Map(text.trim() ? [[marker, text]] : []), dropsHook: false };
  }

  #helm(): Helm {
    this.#knownHelm ??= new Helm(this.options, this.origin.cwd);
    return this.#knownHelm;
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
