// Runs the builds that Flux and Argo CD would run.
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import type { Builder, Built, ChartBuild, Copy, KustomizeBuild } from '../../delivery/builds.js';
import { kustomizationIn } from '../../delivery/kustomization-file.js';
import { childOf, type Tree } from '../../delivery/tree.js';
import type { ManifestFile } from '../../manifest/file.js';
import { KUSTOMIZATION_NAMES } from '../../manifest/recognize.js';
import { Source } from '../../manifest/source.js';
import { splitDocuments } from '../../manifest/split.js';
import { canonicalJson } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { stringifyJson } from '../../object/stringify.js';
import { entriesOf } from '../disk.js';
import { DiskTree } from '../disk-tree.js';
import type { ProcessContext } from '../process-context.js';
import { ChartApis } from './chart-apis.js';
import { RenderFailure } from './failure.js';
import { renderChart } from './helm.js';
import { Kustomizations } from './kustomizations.js';
import type { RenderTarget } from './request.js';
import type { Runner } from './runner.js';

export interface BuilderOptions extends ProcessContext {
  /** The config's folder. */
  root: string;
  allowRemote?: boolean;
  /** Called as each render starts, counting from 1. */
  onRender?(number: number, total: number): void;
}

export class Builds {
  readonly #limit = pLimit(2);
  readonly #built = new Map<string, Promise<Built>>();

  constructor(
    private readonly options: BuilderOptions,
    private readonly runner: Runner,
  ) {}

  /** @param atHand may hold CRDs, whose APIs a chart then sees */
  builderFor(target: RenderTarget, atHand: readonly ManifestFile[]): Builder {
    const apis = new ChartApis(target, atHand);
    const once = (key: string, work: () => Promise<Built>): Promise<Built> =>
      getOrCreate(this.#built, key, () => this.#limit(work));
    return {
      kustomize: (build) =>
        once(canonicalJson([build.tree.top, build.folder, build.kustomization?.value ?? null]), () =>
          this.#kustomize(build),
        ),
      helm: (build) => this.#limit(() => this.#helm(build, target, apis)),
      compose: (files) => this.#compose(files),
    };
  }

  #compose(files: ReadonlyMap<string, Copy>): Tree {
    const top = mkdtempSync(join(this.runner.scratch, 'tree-'));
    for (const [path, copy] of files) {
      mkdirSync(dirname(join(top, path)), { recursive: true });
      writeFileSync(join(top, path), 'text' in copy ? copy.text : copy.tree.read(copy.path).source.toBytes());
    }
    return new DiskTree(top, this.options);
  }

  async #kustomize({ tree, folder, kustomization }: KustomizeBuild): Promise<Built> {
    let [real, shadow] = [tree.top, mkdtempSync(join(this.runner.scratch, 'shadow-'))];
    for (const next of [...folder.split('/').filter(Boolean), undefined]) {
      for (const { name } of entriesOf(real))
        if (name !== next && !(next === undefined && kustomization && KUSTOMIZATION_NAMES.includes(name)))
          symlinkSync(join(real, name), join(shadow, name));
      if (next === undefined) break;
      [real, shadow] = [join(real, next), join(shadow, next)];
      mkdirSync(shadow);
    }
    if (kustomization) writeFileSync(join(shadow, 'kustomization.yaml'), stringifyJson(kustomization.value ?? {}));
    const all = new Kustomizations(this.options.cwd);
    const own = all.at(shadow);
    const name = tree.nameOf(kustomizationIn(tree, folder)?.path ?? folder);
    const inputs = [name.real, ...(own ? all.dependenciesOf(own).files : [])];
    try {
      const { stdout } = await this.runner.run(this.runner.find('kustomize') ?? '', [
        'build',
        shadow,
        '--load-restrictor=LoadRestrictionsNone',
      ]);
      const files = [...splitDocuments(new Source('', stdout))].map(
        ({ text }): ManifestFile => ({
          source: new Source(name.file, text, { isRendered: true }),
          path: name.path,
          named: true,
          renderedFrom: 'kustomization',
        }),
      );
      return { files, inputs, failures: [] };
    } catch (error) {
      if (!(error instanceof RenderFailure)) throw error;
      return { files: [], inputs, failures: [{ message: error.message, isCertain: true }] };
    }
  }

  async #helm(build: ChartBuild, target: RenderTarget, apis: ChartApis): Promise<Built> {
    const { tree, chart, release, namespace } = build;
    const values = [...(build.defaults ?? []), ...build.values].map(
      ({ value }) => new Source('values', stringifyJson(value ?? {})),
    );
    const request = {
      kind: 'chart',
      folder: tree.nameOf(chart),
      marker: 'Chart.yaml',
      values,
      release,
      namespace,
    } as const;
    const inputs = [tree.nameOf(childOf(chart, 'Chart.yaml')).real];
    try {
      const { files } = await renderChart(request, { ...target, served: apis.seenBy(request) }, this.runner);
      return { files, inputs, failures: [] };
    } catch (error) {
      if (!(error instanceof RenderFailure)) throw error;
      return { files: [], inputs, failures: [{ message: error.message, isCertain: true }] };
    }
  }
}
