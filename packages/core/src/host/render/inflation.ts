// What Kustomize would ask of Helm for an entry of `helmCharts`, or for a HelmChartInflationGenerator.
import { dirname, resolve } from 'node:path';
import type { BuildFailure, ChartBuild } from '../../delivery/builds.js';
import { writtenIn } from '../../delivery/declared.js';
import { Written } from '../../manifest/written.js';
import { isObject, type Json } from '../../object/json.js';
import { show } from '../../object/show.js';
import { VALUES_FILE } from '../paths.js';
import type { Draft } from './draft.js';
import type { Kustomization } from './kustomizations.js';
import { chartFolderOf, fieldsIn, isChartGenerator, textOf } from './mentions.js';
import { DEFAULT_RELEASE } from './request.js';

const WAYS_TO_MERGE = ['override', 'merge', 'replace'];

/** @param owner is the kustomization that runs it */
export function chartBuildOf(config: Written, owner: Kustomization, draft: Draft): ChartBuild | BuildFailure {
  const { tree } = draft;
  const entry = config.value ?? null;
  const refused = (message: string, isCertain = true): BuildFailure => ({
    message,
    isCertain,
    place: config.placeOf([]),
  });
  const name = textOf(entry, 'name', 'chartName');
  if (!name) return refused('a chart has no name');
  const location = resolve(owner.folder, ...chartFolderOf(entry, owner.content));
  const chart = draft.pathOf(location);
  if (!draft.sees(location)) {
    const where = chart ? tree.nameOf(chart).file : 'the repository';
    // With no folder of charts at all, a step before the build may fetch them.
    if (!textOf(entry, 'repo', 'chartRepoUrl') && draft.sees(dirname(location)))
      return refused(`the chart ${name} has no repo, and is not in ${where}`);
    const user = isChartGenerator(entry) ? 'a generator' : 'helmCharts';
    return refused(`${user} needs the chart ${name}, which Keelguard does not download; unpack it in ${where}`, false);
  }
  const way = textOf(entry, 'valuesMerge') || 'override';
  if (!WAYS_TO_MERGE.includes(way)) return refused(`valuesMerge is ${show(way)}, and not override, merge or replace`);

  const inline = fieldsIn(entry, 'valuesInline', 'valuesLocal')
    .filter(({ value }) => isObject(value) && Object.keys(value).length > 0)
    .map(({ at }) => config.at(...at));
  const isReplaced = way === 'replace' && inline.length > 0;
  const main = textOf(entry, 'valuesFile', 'values') || resolve(location, VALUES_FILE);
  const files: Written[][] = [];
  for (const file of [...(isReplaced ? [] : [main]), ...textsOf(entry, 'additionalValuesFiles')]) {
    if (/^https?:/i.test(file)) return refused(`the values of the chart ${name} are at a URL`, false);
    const path = draft.pathOf(resolve(owner.folder, file));
    const isThere = draft.sees(resolve(owner.folder, file));
    const layers = isThere ? writtenIn(tree.read(path)) : undefined;
    if (!layers)
      return refused(
        `the values file ${path ? tree.nameOf(path).file : file} ${isThere ? 'is no YAML' : 'is not there'}`,
      );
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
  const chain = [owner];
  for (const inner of chain) {
    const above = draft.dependencies.uses.find(({ kind, real }) => kind === 'folder' && real === inner.folder)?.owner;
    if (above && !chain.includes(above)) chain.push(above);
  }
  const namespaces = chain.map(({ content }) => textOf(content, 'namespace'));
  return (outermost ? '' : namespaces[0]) || (namespaces.findLast(Boolean) ?? '');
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
