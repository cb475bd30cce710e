import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { ServedApi } from '../../manifest/file.js';
import type { Source } from '../../manifest/source.js';
import { stringAt } from '../../object/json.js';
import { show } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';
import { DEFAULT_KUBERNETES_VERSION } from '../../release/version.js';
import { notRendered } from '../../rules/rendering.js';
import { CHART_FILE } from '../paths.js';
import { readSource } from '../read-source.js';
import { writingScratch } from '../scratch.js';
import { readChartOutput } from './chart-output.js';
import { type Capabilities, withDiscoveryStub } from './discovery-stub.js';
import { mapsAt } from './disk.js';
import { RenderFailure } from './failure.js';
import type { RenderOptions } from './options.js';
import type { Runner } from './runner.js';
import { hasRemoteSchema } from './values-schema.js';

/** Helm's own, for a release with no name. */
const DEFAULT_RELEASE = 'release-name';
const RELEASE_NAME = /^(?=.{1,53}$)[a-z\d](?:[a-z\d-]*[a-z\d])?(?:\.[a-z\d](?:[a-z\d-]*[a-z\d])?)*$/;
const MISSING_DEPENDENCIES = /missing in charts\/ directory: (.+)/;
const UNFIT_VERSION = /requires kubeVersion/;
const DROPPED_HOOK = /skipping unknown hook/;
/** Only with a server does Helm take its APIs from discovery. This flag means that to both Helm 3 and Helm 4. */
const WITH_SERVER = ['--validate', '--disable-openapi-validation'];

export interface ChartOutput {
  /** What each template gave, by its path in the chart. */
  texts: Map<string, string>;
  /** Helm leaves out a hook of a type that it does not know. */
  dropsHook: boolean;
}

export function isLibraryChart(folder: string): boolean {
  return stringAt(mapsAt(join(folder, CHART_FILE))[0] ?? {}, 'type') === 'library';
}

export class Helm {
  readonly values: Source[];
  readonly #flags: string[];
  readonly #release: string;
  readonly #gitVersion: string;
  /** For a chart whose `kubeVersion` refuses the first. */
  readonly #otherVersion: string;

  /** @throws UserError if a values file cannot be read */
  constructor(
    {
      values = [],
      release = DEFAULT_RELEASE,
      namespace = 'default',
      kubernetesVersion = DEFAULT_KUBERNETES_VERSION,
    }: RenderOptions,
    cwd: string,
  ) {
    this.values = values.map((file) => {
      const { source, problem } = readSource(resolve(cwd, file), file);
      if (problem) throw new UserError(`--values ${file}: ${problem.message}`);
      return source;
    });
    this.#release = release;
    this.#flags = ['--include-crds', `--namespace=${namespace}`, ...WITH_SERVER];
    const version = kubernetesVersion.replace(/^v?/, 'v');
    const isMinor = /^v\d+\.\d+$/.test(version);
    this.#gitVersion = isMinor ? `${version}.0` : version;
    // A check is for any patch of a minor version, and a provider's suffix, such as "-gke.2", makes no prerelease.
    this.#otherVersion = isMinor ? `${version}.99` : version.replace(/-.*/, '');
  }

  /** @throws RenderFailure, or UserError if there is no Helm or the release has a bad name */
  async template(chart: string, apis: readonly ServedApi[], runner: Runner): Promise<ChartOutput> {
    const helm = findHelm(runner);
    if (!RELEASE_NAME.test(this.#release))
      throw new UserError(
        `${show(this.#release)} cannot name a release; give --release a DNS subdomain of at most 53 characters`,
      );
    const offline = hasRemoteSchema(chart) ? ['--skip-schema-validation'] : [];
    const copies = this.#copyValues(runner.scratch);
    const values = [...copies.keys()].map((copy) => `--values=${copy}`);
    const args = ['template', this.#release, chart, ...this.#flags, ...values, ...offline];
    const renderAs = (gitVersion: string): Promise<ChartOutput> => render(helm, args, { gitVersion, apis }, runner);
    try {
      return await renderAs(this.#gitVersion).catch((error: Error) => {
        if (this.#otherVersion === this.#gitVersion || !UNFIT_VERSION.test(error.message)) throw error;
        return renderAs(this.#otherVersion).catch((next: Error) => {
          throw UNFIT_VERSION.test(next.message) ? error : next;
        });
      });
    } catch (error) {
      throw error instanceof RenderFailure ? explain(error, copies) : error;
    }
  }

  /** Each copy with the name of its original. Helm would download a URL, split at a comma, and drain a pipe. */
  #copyValues(folder: string): Map<string, string> {
    return new Map(
      this.values.map((source, index) => {
        const copy = join(folder, `values-${index}.yaml`);
        if (!existsSync(copy)) writingScratch(() => writeFileSync(copy, source.toBytes()));
        return [copy, source.file];
      }),
    );
  }
}

/** The `crds` folders of the chart and all its subcharts, with no render. Empty if the chart cannot be read. */
export async function showCrds(chart: string, runner: Runner): Promise<string> {
  try {
    return (await runner.run(findHelm(runner), ['show', 'crds', chart])).stdout;
  } catch (error) {
    if (error instanceof RenderFailure) return '';
    throw error;
  }
}

function findHelm(runner: Runner): string {
  const helm = runner.find('helm');
  if (!helm) throw new UserError('helm is not on PATH');
  return helm;
}

/** Into a folder, since Helm asks the server about each object that it prints, and refuses a kind that is not served. */
async function render(helm: string, args: string[], capabilities: Capabilities, runner: Runner): Promise<ChartOutput> {
  const folder = writingScratch(() => mkdtempSync(join(runner.scratch, 'output-')));
  try {
    // Helm 3 lets a chart be named "..".
    const output = `--output-dir=${join(folder, 'chart')}`;
    const { stdout, stderr } = await withDiscoveryStub(capabilities, (url) =>
      runner.run(helm, [...args, output, `--kube-apiserver=${url}`]),
    );
    return { texts: readChartOutput(folder, stdout), dropsHook: DROPPED_HOOK.test(stderr) };
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function explain({ message }: RenderFailure, copies: ReadonlyMap<string, string>): RenderFailure {
  const missing = MISSING_DEPENDENCIES.exec(message)?.[1];
  if (missing) {
    // Helm names a chart once for each of its aliases.
    const charts = [...new Set(missing.split(', '))].join(', ');
    return new RenderFailure(`its charts folder lacks ${charts}; run "helm dependency build"`, notRendered);
  }
  return new RenderFailure([...copies].reduce((text, [copy, file]) => text.replaceAll(copy, () => file), message));
}
