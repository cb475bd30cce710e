// The one way to run Helm.
import { join } from 'node:path';
import type { ServedApi } from '../../manifest/file.js';
import type { Source } from '../../manifest/source.js';
import { DEFAULT_KUBERNETES_VERSION } from '../../release/version.js';
import { readChartOutput, splitByTemplate } from './chart-output.js';
import { withDiscoveryStub } from './discovery-stub.js';
import { NoRenderer, orFailure, RenderFailure } from './failure.js';
import { lackOf } from './lacking-charts.js';
import type { Runner } from './runner.js';
import { renamed, withStage } from './stage.js';

const RELEASE_NAME = /^(?=.{1,53}$)[a-z\d](?:[a-z\d-]*[a-z\d])?(?:\.[a-z\d](?:[a-z\d-]*[a-z\d])?)*$/;
const MISSING_DEPENDENCIES = /missing in charts\/ directory: (.+)/;
const UNFIT_VERSION = /requires kubeVersion/;
const DROPPED_HOOK = /skipping unknown hook/;
/** Only with a server does Helm take its APIs from discovery. This flag means that to both Helm 3 and Helm 4. */
const WITH_SERVER = ['--validate', '--disable-openapi-validation'];

export interface HelmRun {
  /** Of the chart's folder or archive. */
  location: string;
  /** What the user knows the chart as. */
  name: string;
  release: string;
  namespace: string;
  /** The later ones win. */
  values: readonly Source[];
  flags: readonly string[];
  /** A minor version, or the whole version as a cluster reports it. */
  kubernetesVersion: string | undefined;
  /** All the APIs that the chart sees. Without them, it sees Helm's own list. */
  served: readonly ServedApi[] | undefined;
}

export interface HelmOutput {
  /** What each template gave, by its path in the chart. */
  texts: ReadonlyMap<string, string>;
  /** Helm left out a hook of a type that it does not know. */
  dropsHook: boolean;
}

/**
 * @param run has a release for which `isReleaseName` holds
 * @throws RenderFailure or NoRenderer
 */
export async function runHelm(run: HelmRun, runner: Runner): Promise<HelmOutput> {
  const [version, fallback] = gitVersionsOf(run.kubernetesVersion);
  const first = await orFailure(renderAs(version, run, runner));
  if (!(first instanceof RenderFailure)) return first;
  if (fallback === version || !UNFIT_VERSION.test(first.message)) throw explain(first);
  return renderAs(fallback, run, runner).catch((next: Error) => {
    throw UNFIT_VERSION.test(next.message) ? first : next;
  });
}

export function isReleaseName(name: string): boolean {
  return RELEASE_NAME.test(name);
}

/** The `crds` folders of the chart and all its subcharts, with no render. Empty if the chart cannot be read. */
export async function showCrds(chart: string, runner: Runner): Promise<string> {
  const output = await orFailure(runner.run(findHelm(runner), ['show', 'crds', chart]));
  return output instanceof RenderFailure ? '' : output.stdout;
}

/** @throws NoRenderer */
export function findHelm(runner: Runner): string {
  const helm = runner.find('helm');
  if (!helm) throw new NoRenderer('helm is not on PATH');
  return helm;
}

/** The fallback is for a chart whose `kubeVersion` refuses the first. */
function gitVersionsOf(kubernetesVersion: string = DEFAULT_KUBERNETES_VERSION): [version: string, fallback: string] {
  const version = kubernetesVersion.replace(/^v?/, 'v');
  // A check is for any patch of a minor version, and a provider's suffix, such as "-gke.2", makes no prerelease.
  return /^v\d+\.\d+$/.test(version) ? [`${version}.0`, `${version}.99`] : [version, version.replace(/-.*/, '')];
}

function renderAs(gitVersion: string, run: HelmRun, runner: Runner): Promise<HelmOutput> {
  const { location, name, release, namespace, values, flags, served } = run;
  const helm = findHelm(runner);
  // Copies, since Helm would download a URL, split at a comma, and drain a pipe.
  const copies = new Map(values.map((source, index) => [`${index}.yaml`, { content: source.toBytes() }]));
  return withStage(runner.scratch, copies, async (top) => {
    const args = ['template', release, location, `--namespace=${namespace}`, ...flags];
    for (const copy of copies.keys()) args.push(`--values=${join(top, copy)}`);
    const rename = (complaint: string): string => {
      const withValues = renamed(complaint, top, (copy) => values[Number.parseInt(copy, 10)]?.file ?? copy);
      return renamed(withValues, location, (path) => join(name, path));
    };
    if (!served) {
      const { stdout, stderr } = await runner.run(helm, [...args, `--kube-version=${gitVersion}`], { rename });
      return { texts: splitByTemplate(stdout), dropsHook: DROPPED_HOOK.test(stderr) };
    }
    // Into a folder, since Helm asks the server about each object that it prints, and refuses a kind that is not served.
    // It is a deep one, since Helm 3 lets a chart be named "..".
    const folder = join(top, 'output');
    args.push(...WITH_SERVER, `--output-dir=${join(folder, 'chart')}`);
    const { stdout, stderr } = await withDiscoveryStub({ gitVersion, apis: served }, (url) =>
      runner.run(helm, [...args, `--kube-apiserver=${url}`], { rename }),
    );
    return { texts: readChartOutput(folder, stdout), dropsHook: DROPPED_HOOK.test(stderr) };
  });
}

function explain(failure: RenderFailure): RenderFailure {
  const missing = MISSING_DEPENDENCIES.exec(failure.message)?.[1];
  return missing ? lackOf(missing.split(', ').map((name) => ({ dependency: { name } }))) : failure;
}
