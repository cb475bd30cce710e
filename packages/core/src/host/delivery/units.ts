// The files, kustomizations and charts of a repository that may hold the first objects of a cluster.

import { join } from 'node:path';
import type { Builder, Built } from '../../delivery/builds.js';
import type { Unit } from '../../delivery/clusters/groups.js';
import { writtenIn } from '../../delivery/declared.js';
import { findingOf } from '../../delivery/outcomes.js';
import { childOf, parentOf, type Tree } from '../../delivery/tree.js';
import type { InputPath, ManifestFile } from '../../manifest/file.js';
import { withVariables } from '../../manifest/filled-source.js';
import type { Variables } from '../../manifest/placeholders.js';
import { mayHoldDeliverer } from '../../manifest/recognize.js';
import { Source } from '../../manifest/source.js';
import { joined, UNDELIVERED } from '../../manifest/unknowns.js';
import { isObject, type Json } from '../../object/json.js';
import { distinctBy } from '../../object/maps.js';
import { isInside, wayFrom } from '../paths.js';
import { readsValues } from '../render/chart-text.js';
import type { InputLayout } from '../render/layout.js';
import type { ChartRoot, KustomizationRoot } from '../render/request.js';
import { repositoryOf } from '../repository.js';
import { holdsDeliverer } from './search.js';

const OF_EITHER_TOOL = /fluxcd\.|argoproj\.io/;
const STARTING_KIND = /kustomize\.toolkit\.fluxcd\.io\/v\d|\bkind["']?: *["']?(?:Application(?:Set)?|FluxInstance)\b/;
/** Beside a chart: `values-prod.yaml`, `values.prod.yaml` or `prod-values.yaml`. */
const ENVIRONMENT_VALUES = /^(?:values[-._].+|.+[-._]values)\.ya?ml$/;
const VALUES_FOLDERS = ['ci', 'values', 'env', 'envs', 'environments'];

export interface Making {
  home: Tree;
  builder: Builder;
  variables: Variables;
  namespace: string | undefined;
}

export function unitsOf(layout: InputLayout, making: Making): Unit[] {
  const { home } = making;
  const isOurs = (real: string): boolean => isInside(real, home.top) && (repositoryOf(real) ?? home.top) === home.top;
  const files = layout.files.flatMap(({ file, isStray, isMentioned, resembles }): Unit[] => {
    const { real } = file;
    if (real === undefined || isMentioned || resembles || !isOurs(real)) return [];
    const path = wayFrom(home.top, real);
    // What git ignores never reaches a cluster by way of the repository.
    if (!file.named && mayHoldDeliverer(file.source.text) && home.isGitIgnored?.(path)) return [];
    const [folder, marker] = [parentOf(path), home.nameOf(path)];
    // The walk starts at the top, so from a subfolder it names a file in a roundabout way.
    const own = file.source.file.startsWith('..') ? home.read(path) : file;
    return [
      { kind: 'file', marker, folder, isStray, mayStartCluster: true, load: async () => asApplied([own], making) },
    ];
  });
  const roots = layout.roots.filter(({ folder }) => isOurs(folder.real));
  return [
    ...files,
    ...roots.flatMap((root) => (root.kind === 'chart' ? chartUnits(root, making) : kustomizationUnits(root, making))),
  ];
}

export function streamUnit(stream: ManifestFile, making: Making): Unit {
  const { file } = stream.source;
  const marker = { file, path: stream.path, real: file };
  return { kind: 'stream', marker, folder: '', mayStartCluster: true, load: async () => asApplied([stream], making) };
}

function kustomizationUnits(root: KustomizationRoot, making: Making): Unit[] {
  const { home, builder } = making;
  const texts = [...root.dependencies.interpreted]
    .filter((real) => isInside(real, home.top))
    .map((real) => home.read(wayFrom(home.top, real)).source.text);
  if (root.isBesideChart || !texts.some((text) => OF_EITHER_TOOL.test(text))) return [];
  const folder = wayFrom(home.top, root.folder.real);
  const load = async (): Promise<ManifestFile[]> =>
    asApplied(withFailures(await builder.kustomize({ tree: home, folder }), marker), making);
  const marker = home.nameOf(childOf(folder, root.marker));
  return [
    { kind: 'kustomization', marker, folder, mayStartCluster: texts.some((text) => STARTING_KIND.test(text)), load },
  ];
}

/** Whatever installs the chart picks its values, so each values file that lies with it is taken for an environment. */
function chartUnits(root: ChartRoot, making: Making): Unit[] {
  const { home, builder, namespace = 'default' } = making;
  if (!holdsDeliverer(join(root.folder.real, 'templates'))) return [];
  const folder = wayFrom(home.top, root.folder.real);
  const marker = home.nameOf(childOf(folder, root.marker));
  const filesIn = (inner: string, name: RegExp): string[] =>
    home
      .namesIn(inner)
      .filter((one) => name.test(one))
      .map((one) => childOf(inner, one));
  const candidates = [
    ...filesIn(folder, ENVIRONMENT_VALUES),
    ...VALUES_FOLDERS.flatMap((name) => filesIn(childOf(folder, name), /\.ya?ml$/)),
  ];
  const environments = distinctBy(
    candidates.filter((path) => home.kindAt(path) === 'file'),
    (path) => home.nameOf(path).real,
  );
  const [defaults] = writtenIn(home.read(childOf(folder, 'values.yaml'))) ?? [];
  const isUnfinished = environments.length > 0 || (defaults ? hasBlank(defaults.value) : readsValues(root.folder.real));
  return [...environments, undefined].map((path) => ({
    kind: 'chart',
    marker,
    folder,
    valuesFile: path === undefined ? undefined : home.nameOf(path),
    doubt:
      path === undefined && isUnfinished ? `${root.folder.file} is probably installed with other values` : undefined,
    mayStartCluster: true,
    async load() {
      const values = path === undefined ? [] : (writtenIn(home.read(path)) ?? []);
      const build = { tree: home, chart: folder, release: 'release-name', namespace, mode: 'install', values } as const;
      return asApplied(withFailures(await builder.helm(build), marker), making);
    },
  }));
}

/** A key with no value is left for the installer to set. */
function hasBlank(values: Json | undefined): boolean {
  return isObject(values) && Object.values(values).some((value) => value === null);
}

function withFailures({ files, failures }: Built, { file, path }: InputPath): ManifestFile[] {
  const source = new Source(file, '', { isRendered: true });
  return [
    ...failures.map((failure, index) => ({ source, path, named: true, problem: findingOf(failure, [], index) })),
    ...files,
  ];
}

/** What applies these is not known, and may fill in their placeholders. */
function asApplied(files: readonly ManifestFile[], { variables }: Making): ManifestFile[] {
  return files.map((file) => ({
    ...withVariables(file, variables),
    isFilled: true,
    unknowns: joined(file.unknowns, UNDELIVERED),
  }));
}
