import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Source } from '../../manifest/source.js';
import { stringAt } from '../../object/json.js';
import { notRendered } from '../../rules/rendering.js';
import { Catalog } from '../../schema/built-in/catalog.js';
import { minorOf, NEWEST_MINOR, nearestKubernetesVersion } from '../../schema/version.js';
import { UserError } from '../../user-error.js';
import { show } from '../../wording/show.js';
import { CHART_FILE } from '../paths.js';
import { readSource } from '../read-source.js';
import { writingScratch } from '../scratch.js';
import { mapsAt } from './disk.js';
import { RenderFailure } from './failure.js';
import type { RenderOptions } from './options.js';
import type { Runner } from './runner.js';
import { hasRemoteSchema } from './values-schema.js';

/** Helm's own, for a release with no name. */
const DEFAULT_RELEASE = 'release-name';
const RELEASE_NAME = /^(?=.{1,53}$)[a-z\d](?:[a-z\d-]*[a-z\d])?(?:\.[a-z\d](?:[a-z\d-]*[a-z\d])?)*$/;
const HEADING = /^---\n# Source: [^/\n]+\/(.+)\n/m;
const MISSING_DEPENDENCIES = /missing in charts\/ directory: (.+)/;
const UNFIT_VERSION = /requires kubeVersion/;
const DROPPED_HOOK = /skipping unknown hook/;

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
  readonly #values: Source[];
  readonly #flags: string[];
  readonly #release: string;
  /** A check is for a minor version, so a chart may ask for any of its patches. */
  readonly #latestPatch: string | undefined;

  /** @throws UserError if a values file cannot be read */
  constructor(
    { values = [], release = DEFAULT_RELEASE, namespace = 'default', kubernetesVersion }: RenderOptions,
    cwd: string,
  ) {
    this.#values = values.map((file) => {
      const { source, problem } = readSource(resolve(cwd, file), file);
      if (problem) throw new UserError(`--values ${file}: ${problem.message}`);
      return source;
    });
    this.#release = release;
    this.#latestPatch = /^\d+\.\d+$/.test(kubernetesVersion ?? '') ? `${kubernetesVersion}.99` : undefined;
    this.#flags = [
      '--include-crds',
      `--namespace=${namespace}`,
      // Helm 4 hands a chart "1.34" as it is, where a cluster always has three numbers.
      ...(kubernetesVersion ? [`--kube-version=${kubernetesVersion.replace(/^\d+\.\d+$/, '$&.0')}`] : []),
      ...servedApisOf(kubernetesVersion).map((api) => `--api-versions=${api}`),
    ];
  }

  /** @throws RenderFailure, or UserError if there is no Helm or the release has a bad name */
  async template(chart: string, runner: Runner): Promise<ChartOutput> {
    const helm = runner.find('helm');
    if (!helm) throw new UserError('helm is not on PATH');
    if (!RELEASE_NAME.test(this.#release))
      throw new UserError(
        `${show(this.#release)} cannot name a release; give --release a DNS subdomain of at most 53 characters`,
      );
    const offline = hasRemoteSchema(chart) ? ['--skip-schema-validation'] : [];
    const copies = this.#copyValues(runner.scratch);
    const values = [...copies.keys()].map((copy) => `--values=${copy}`);
    const args = ['template', this.#release, chart, ...this.#flags, ...values, ...offline];
    try {
      const { stdout, stderr } = await runner.run(helm, args).catch((error: Error) => {
        if (!this.#latestPatch || !UNFIT_VERSION.test(error.message)) throw error;
        return runner.run(helm, [...args, `--kube-version=${this.#latestPatch}`]).catch(() => Promise.reject(error));
      });
      return { texts: splitByTemplate(stdout), dropsHook: DROPPED_HOOK.test(stderr) };
    } catch (error) {
      throw error instanceof RenderFailure ? explain(error, copies) : error;
    }
  }

  /** Each copy with the name of its original. Helm would download a URL, split at a comma, and drain a pipe. */
  #copyValues(folder: string): Map<string, string> {
    return new Map(
      this.#values.map((source, index) => {
        const copy = join(folder, `values-${index}.yaml`);
        if (!existsSync(copy)) writingScratch(() => writeFileSync(copy, source.toBytes()));
        return [copy, source.file];
      }),
    );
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

/** Helm's own list lacks some groups and every kind, so a chart that asks would fall back to an API that is gone. */
function servedApisOf(kubernetesVersion = ''): string[] {
  const minor = Number(/^v?1\.(\d+)/.exec(kubernetesVersion)?.[1] ?? NEWEST_MINOR);
  const { kinds } = new Catalog(minorOf(nearestKubernetesVersion(minor)));
  return [...new Set(kinds.flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]))];
}

function splitByTemplate(output: string): Map<string, string> {
  const [unheaded = '', ...rest] = output.split(HEADING);
  const texts = new Map<string, string>(unheaded.trim() ? [[CHART_FILE, unheaded]] : []);
  for (let at = 0; at < rest.length; at += 2) {
    const [template = '', text = ''] = rest.slice(at, at + 2);
    const earlier = texts.get(template);
    texts.set(template, earlier === undefined ? text : `${earlier}---\n${text}`);
  }
  return texts;
}
