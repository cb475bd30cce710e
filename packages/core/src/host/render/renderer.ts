// The one way to render charts and kustomizations. It tells what each gave, and leaves the meaning to the command.
import { resolve } from 'node:path';
import type { Blank } from '../../manifest/blank.js';
import type { ManifestFile } from '../../manifest/file.js';
import type { Source } from '../../manifest/source.js';
import { UserError } from '../../object/user-error.js';
import { readSource } from '../read-source.js';
import { type BatchOptions, cannotRender, renderBatch } from './batch.js';
import { blankPartsOf } from './blank-parts.js';
import type { Rendered, RenderRequest, RenderRoot, RenderTarget, Workspace } from './request.js';

/** Helm's own, for a release with no name. */
const DEFAULT_RELEASE = 'release-name';

export interface RenderOptions extends Pick<BatchOptions, 'allowRemote' | 'onRender'> {
  /** The files of `--values`. */
  values?: readonly string[];
  release?: string;
}

export class Renderer {
  /** Kept, since a pipe can be read only once. */
  #values: Source[] | undefined;

  constructor(
    private readonly options: RenderOptions,
    private readonly workspace: Workspace,
  ) {}

  /**
   * Gives each chart the values and the release of the options. The values are read here, while Ctrl-C can still end
   * the wait for a pipe.
   * @throws UserError if they cannot be read
   */
  requestsFor(roots: readonly RenderRoot[], namespace = 'default'): RenderRequest[] {
    const { values = [], release = DEFAULT_RELEASE } = this.options;
    return roots.map((root) => {
      if (root.kind === 'kustomization') return root;
      this.#values ??= values.map((file) => this.#readValues(file, root));
      return { ...root, values: this.#values, release, namespace };
    });
  }

  /**
   * In the order of the requests.
   * @param atHand may hold CRDs, whose APIs a chart then sees
   * @throws UserError if Helm or Kustomize is missing, or a release has a bad name
   */
  async render(
    requests: readonly RenderRequest[],
    target: RenderTarget,
    atHand: readonly ManifestFile[] = [],
  ): Promise<Rendered[]> {
    if (requests.length === 0) return [];
    return renderBatch(requests, { ...this.options, workspace: this.workspace, target, atHand });
  }

  /** The files and folders that the render reads and that have lost their content. */
  blanksOf(request: RenderRequest): Blank[] {
    return blankPartsOf(request, this.workspace);
  }

  #readValues(file: string, chart: RenderRoot): Source {
    const { source, problem } = readSource(resolve(this.workspace.cwd, file), file);
    if (problem) throw cannotRender(chart, new UserError(`--values ${file}: ${problem.message}`));
    return source;
  }
}
