// What Kustomize would ask of Helm for an entry of `helmCharts`, or for a HelmChartInflationGenerator.
import { resolve } from 'node:path';
import type { BuildFailure, ChartBuild } from '../../delivery/builds.js';
import { writtenIn } from '../../delivery/declared.js';
import { failureOfLack } from '../../delivery/outcomes.js';
import { inflatedRemoteOf, isHttpUrl } from '../../delivery/remote-base.js';
import { childOf, parentOf, type Tree } from '../../delivery/tree.js';
import { Written } from '../../manifest/written.js';
import { isObject, type Json } from '../../object/json.js';
import { show } from '../../object/show.js';
import { unpackChart } from '../archive-tree.js';
import { isInside, VALUES_FILE } from '../paths.js';
import type { RemoteSource } from '../remote/exact-remotes.js';
import type { Draft } from './draft.js';
import type { Kustomization } from './kustomizations.js';
import { chartFolderOf, fieldsIn, isChartGenerator, textOf } from './mentions.js';
import { DEFAULT_RELEASE } from './request.js';
import { pathInTree } from './stage.js';

const WAYS_TO_MERGE = ['override', 'merge', 'replace'];

/** @param owner is the kustomization that runs it */
export async function chartBuildOf(
  config: Written,
  owner: Kustomization,
  draft: Draft,
  remotes: RemoteSource,
): Promise<ChartBuild | BuildFailure> {
  const entry = config.value ?? null;
  const name = textOf(entry, 'name', 'chartName');
  if (!name) return refused('a chart has no name');
  const found = await chartOf(config, name, owner, draft.treeOf(owner), remotes);
  if ('message' in found) return found;
  const { tree, chart } = found;
  const way = textOf(entry, 'valuesMerge') || 'override';
  if (!WAYS_TO_MERGE.includes(way)) return refused(`valuesMerge is ${show(way)}, and not override, merge or replace`);

  const inline = fieldsIn(entry, 'valuesInline', 'valuesLocal')
    .filter(({ value }) => isObject(value) && Object.keys(value).length > 0)
    .map(({ at }) => config.at(...at));
  const isReplaced = way === 'replace' && inline.length > 0;
  const main = textOf(entry, 'valuesFile', 'values');
  const additional = textsOf(entry, 'additionalValuesFiles');
  if (additional.some(isHttpUrl))
    return refused('Kustomize reads a URL as valuesFile, but not among additionalValuesFiles');
  const defaults =
    tree.kindAt(chart) === 'file'
      ? { tree: unpackChart(tree, chart) ?? tree, path: VALUES_FILE }
      : { tree, path: childOf(chart, VALUES_FILE) };
  // A remote base can patch a generator's config, and so name a file that no entry was seen to name.
  const isStray = (target: string): boolean =>
    !draft.uses.some((use) => use.owner === owner && use.target === target) &&
    !isInside(resolve(owner.folder, target), owner.folder);
  const stray = draft.isGrafted && [main, ...additional].find(isStray);
  if (stray) return refused(`a generator names the values file ${stray}, which is outside its folder`);
  const fileAt = (target: string): { tree: Tree; path: string } => ({
    tree: draft.tree,
    path: draft.pathOf(draft.locationOf(owner, target)),
  });
  const files: Written[][] = [];
  for (const { tree, path } of [...(isReplaced ? [] : [main ? fileAt(main) : defaults]), ...additional.map(fileAt)]) {
    const isThere = tree.kindAt(path) !== undefined;
    const layers = isThere ? writtenIn(tree.read(path)) : undefined;
    if (!layers) return refused(`the values file ${tree.nameOf(path).file} ${isThere ? 'is no YAML' : 'is not there'}`);
    files.push(layers);
  }
  const own = isReplaced ? [] : (files.shift() ?? []);
  // Kustomize drops a null as it merges, so that it does not take a default away.
  const merged = isReplaced
    ? inline
    : inline.map((layer) => new Written(withoutNulls(layer.value ?? null), layer.placeOf));
  const isOn = (flag: string): boolean => fieldsIn(entry, flag)[0]?.value === true;
  const nameTemplate = textOf(entry, 'nameTemplate');
  const inherited = isChartGenerator(entry) ? '' : namespaceOf(owner, draft);
  const apiVersions = textsOf(entry, 'apiVersions');
  return {
    tree,
    chart,
    release: textOf(entry, 'releaseName') || (nameTemplate.includes('{{') ? '' : nameTemplate) || DEFAULT_RELEASE,
    namespace: textOf(entry, 'namespace') || inherited || 'default',
    mode: 'template',
    values: [...(way === 'merge' ? [...merged, ...own] : [...own, ...merged]), ...files.flat()],
    kubeVersion: textOf(entry, 'kubeVersion') || undefined,
    apiVersions: apiVersions.length > 0 ? apiVersions : undefined,
    skipsCrds: !isOn('includeCRDs'),
    skipsHooks: isOn('skipHooks') ? 'all' : isOn('skipTests') ? 'tests' : undefined,
  };
}

/** Its own, or else that of the outermost kustomization above it that has one. */
export function namespaceOf(owner: Kustomization, draft: Draft, { outermost = false } = {}): string {
  const namespaces = draft.chainOf(owner).map(({ content }) => textOf(content, 'namespace'));
  return (outermost ? '' : namespaces[0]) || (namespaces.findLast(Boolean) ?? '');
}

/** Kustomize pulls a chart only if it is not in its folder yet. */
async function chartOf(
  config: Written,
  name: string,
  owner: Kustomization,
  tree: Tree,
  remotes: RemoteSource,
): Promise<Pick<ChartBuild, 'tree' | 'chart'> | BuildFailure> {
  const entry = config.value ?? null;
  const chart = pathInTree(tree, resolve(owner.folder, ...chartFolderOf(entry, owner.content)));
  if (chart !== undefined && tree.kindAt(chart)) return { tree, chart };
  const url = textOf(entry, 'repo', 'chartRepoUrl');
  if (url) {
    const isDevel = fieldsIn(entry, 'devel')[0]?.value === true;
    const found = await remotes.open(inflatedRemoteOf(url, name, textOf(entry, 'version', 'chartVersion'), isDevel));
    if (!found.lack) return { tree: found.tree, chart: found.path };
    return {
      ...failureOfLack(found.lack),
      place: config.placeOf(fieldsIn(entry, 'repo', 'chartRepoUrl')[0]?.at ?? []),
    };
  }
  const where = chart ? tree.nameOf(chart).file : 'the repository';
  // With no folder of charts at all, a step before the build may fetch them.
  if (chart && tree.kindAt(parentOf(chart))) return refused(`the chart ${name} has no repo, and is not in ${where}`);
  const user = isChartGenerator(entry) ? 'a generator' : 'helmCharts';
  return { message: `${user} needs the chart ${name}, which has no repo; unpack it in ${where}`, isCertain: false };
}

function refused(message: string): BuildFailure {
  return { message, isCertain: true };
}

function textsOf(map: Json, name: string): string[] {
  return fieldsIn(map, name).flatMap(({ value }) => (typeof value === 'string' ? value : []));
}

function withoutNulls(value: Json): Json {
  if (!isObject(value)) return value;
  const members = Object.entries(value).flatMap(([key, member = null]) =>
    member === null ? [] : [[key, withoutNulls(member)] as const],
  );
  return Object.fromEntries(members);
}
