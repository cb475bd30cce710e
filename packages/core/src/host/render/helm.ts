import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Source } from '../../manifest/source.js';
import { show } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';
import { DEFAULT_KUBERNETES_VERSION } from '../../release/version.js';
import { notRendered } from '../../rules/rendering.js';
import { writingScratch } from '../scratch.js';
import { readChartOutput } from './chart-output.js';
import { withDiscoveryStub } from './discovery-stub.js';
import { RenderFailure } from './failure.js';
import { type ChartRequest, type Rendered, type RenderTarget, renderedFile } from './request.js';
import type { Runner } from './runner.js';
import { hasRemoteSchema } from './values-schema.js';

const RELEASE_NAME = /^(?=.{1,53}$)[a-z\d](?:[a-z\d-]*[a-z\d])?(?:\.[a-z\d](?:[a-z\d-]*[a-z\d])?)*$/;
const MISSING_DEPENDENCIES = /missing in charts\/ directory: (.+)/;
const UNFIT_VERSION = /requires kubeVersion/;
const DROPPED_HOOK = /skipping unknown hook/;
/** Only with a server does Helm take its APIs from discovery. This flag means that to both Helm 3 and Helm 4. */
const WITH_SERVER = ['--validate', '--disable-openapi-validation'];

/** @throws RenderFailure, or UserError if there is no Helm or the release has a bad name */
export async function renderChart(request: ChartRequest, target: RenderTarget, runner: Runner): Promise<Rendered> {
  const { folder, values, release, namespace } = request;
  const helm = findHelm(runner);
  if (!RELEASE_NAME.test(release))
    throw new UserError(
      `${show(release)} cannot name a release; give --release a DNS subdomain of at most 53 characters`,
    );
  const copies = copyValues(values, runner.scratch);
  const args = [
    ...['template', release, folder.real, '--include-crds', `--namespace=${namespace}`, ...WITH_SERVER],
    ...[...copies.keys()].map((copy) => `--values=${copy}`),
    ...(hasRemoteSchema(folder.real) ? ['--skip-schema-validation'] : []),
  ];
  const renderAs = (gitVersion: string): Promise<Rendered> =>
    withDiscoveryStub({ gitVersion, apis: target.served ?? [] }, (url) => render(request, helm, args, url, runner));
  const [version, fallback] = gitVersionsOf(target.kubernetesVersion);
  try {
    return await renderAs(version).catch((error: Error) => {
      if (fallback === version || !UNFIT_VERSION.test(error.message)) throw error;
      return renderAs(fallback).catch((next: Error) => {
        throw UNFIT_VERSION.test(next.message) ? error : next;
      });
    });
  } catch (error) {
    throw error instanceof RenderFailure ? explain(error, copies) : error;
  }
}

/** The fallback is for a chart whose `kubeVersion` refuses the first. */
function gitVersionsOf(kubernetesVersion: string = DEFAULT_KUBERNETES_VERSION): [version: string, fallback: string] {
  const version = kubernetesVersion.replace(/^v?/, 'v');
  // A check is for any patch of a minor version, and a provider's suffix, such as "-gke.2", makes no prerelease.
  return /^v\d+\.\d+$/.test(version) ? [`${version}.0`, `${version}.99`] : [version, version.replace(/-.*/, '')];
}

/** Each copy with the name of its original. Helm would download a URL, split at a comma, and drain a pipe. */
function copyValues(values: readonly Source[], scratch: string): Map<string, string> {
  return new Map(
    values.map((source) => {
      const folder = writingScratch(() => mkdtempSync(join(scratch, 'values-')));
      const copy = join(folder, 'values.yaml');
      writingScratch(() => writeFileSync(copy, source.toBytes()));
      return [copy, source.file];
    }),
  );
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

/** Renders into a folder, since Helm asks the server about each object that it prints, and refuses a kind that is not served. */
async function render(
  request: ChartRequest,
  helm: string,
  args: string[],
  url: string,
  runner: Runner,
): Promise<Rendered> {
  const folder = writingScratch(() => mkdtempSync(join(runner.scratch, 'output-')));
  try {
    // Helm 3 lets a chart be named "..".
    const output = `--output-dir=${join(folder, 'chart')}`;
    const { stdout, stderr } = await runner.run(helm, [...args, output, `--kube-apiserver=${url}`]);
    const files = [...readChartOutput(folder, stdout)].map(([name, text]) => renderedFile(request, name, text));
    return { request, files, dropsHook: DROPPED_HOOK.test(stderr) };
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
