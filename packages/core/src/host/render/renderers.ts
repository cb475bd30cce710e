// Turns roots into the files that the engine reads.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { ManifestFile } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { UserError } from '../../user-error.js';
import { pathIn } from '../find-files.js';
import { RenderFailure } from './failure.js';
import { type ChartOutput, Helm } from './helm.js';
import { buildKustomization } from './kustomize.js';
import type { Root } from './layout.js';
import type { Environment, RenderOptions } from './options.js';
import { Runner } from './runner.js';

const MAX_AT_ONCE = 4;

export interface Rendered {
  root: Root;
  /** One with a `problem`, if it failed. */
  files: ManifestFile[];
  dropsHook?: boolean;
}

export class Renderers {
  readonly #runner: Runner;
  #helm: Helm | undefined;

  constructor(
    private readonly options: RenderOptions,
    private readonly origin: { cwd: string; env?: Environment },
  ) {
    this.#runner = new Runner(origin.cwd, origin.env ?? {});
  }

  /**
   * In the order of the roots.
   * @throws UserError if a renderer is missing, or the options are bad
   */
  async render(roots: readonly Root[], homes: readonly string[]): Promise<Rendered[]> {
    const results: Rendered[] = [];
    const queue = roots.entries();
    const work = async (): Promise<void> => {
      for (const [index, root] of queue) results[index] = await this.#renderOne(root, homes);
    };
    // All are awaited, so that no program outlives the folder that it reads.
    const workers = await Promise.allSettled(
      Array.from({ length: Math.min(availableParallelism(), MAX_AT_ONCE) }, work),
    );
    for (const worker of workers) if (worker.status === 'rejected') throw worker.reason;
    return results;
  }

  close(): void {
    this.#runner.close();
  }

  async #renderOne(root: Root, homes: readonly string[]): Promise<Rendered> {
    try {
      const { texts, dropsHook } = await this.#run(root, homes);
      return { root, dropsHook, files: [...texts].map(([name, text]) => renderedFile(root, name, text)) };
    } catch (error) {
      if (error instanceof RenderFailure) return { root, files: [{ ...renderedFile(root), problem: error.finding }] };
      if (!(error instanceof UserError)) throw error;
      throw new UserError(`cannot render ${join(root.folder.file, root.marker)}: ${error.message}`);
    }
  }

  async #run({ folder, marker, reach }: Root, homes: readonly string[]): Promise<ChartOutput> {
    if (!reach) {
      this.#helm ??= new Helm(this.options, this.origin.cwd, this.#runner);
      return this.#helm.template(folder.real);
    }
    const text = await buildKustomization(folder.real, reach, { ...this.options, homes }, this.#runner);
    return { texts: new Map(text.trim() ? [[marker, text]] : []), dropsHook: false };
  }
}

export function renderedFile({ folder, marker }: Root, name = marker, text = ''): ManifestFile {
  const source = new Source(join(folder.file, name), text, { isRendered: true });
  return { source, path: pathIn(folder, name), named: true };
}
