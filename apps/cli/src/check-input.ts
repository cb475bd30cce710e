// Everything that a check reads from disk, and which of it the check passes over.

import { join } from 'node:path';
import type { Config } from '@keelguard/core/config/config';
import { findBase } from '@keelguard/core/host/base/find-base';
import { locateConfigured } from '@keelguard/core/host/config/files';
import { loadConfig } from '@keelguard/core/host/config/load';
import { Delivered, type DeliveryOptions } from '@keelguard/core/host/delivery/deliver';
import { repositoriesWithDeliverers } from '@keelguard/core/host/delivery/search';
import { type FindOptions, findFiles } from '@keelguard/core/host/find-files';
import { STDIN_PATH } from '@keelguard/core/host/paths';
import { InputLayout, type LayoutOptions } from '@keelguard/core/host/render/layout';
import { Renderer, type RenderOptions } from '@keelguard/core/host/render/renderer';
import { markerFileOf, type Rendered, type RenderRoot, type RenderTarget } from '@keelguard/core/host/render/request';
import { isFor, type ManifestFile, type Skipped } from '@keelguard/core/manifest/file';
import { joined, UNDELIVERED } from '@keelguard/core/manifest/unknowns';
import { PathPatterns } from '@keelguard/core/object/path-patterns';
import { UserError } from '@keelguard/core/object/user-error';
import type { CheckRequest } from '@keelguard/core/workflows/check/check-files';
import type { Io } from './io.js';
import { type ThreadOptions, threadsFor } from './threads/start.js';
import { heapGrowthLimiter } from './v8-flags.js';

export interface InputFlags {
  paths: readonly string[];
  crds: readonly string[];
  existing: readonly string[];
  /** A git revision, which holds the old versions of the paths. */
  base?: string;
  /** Default: keelguard.yaml in the working folder, if it is there. */
  config?: string;
  /** They win over the config's variables. */
  vars?: ReadonlyMap<string, string>;
  /** A cluster's policies will be added, so the config may name them. */
  expectsPolicies?: boolean;
  rendering?: RenderOptions;
  namespace?: string;
  /** What charts are rendered for. */
  targetsFor(config: Config): RenderTarget[];
  /** For a program that does nothing but this check: V8 is tuned for it, and threads may share it. */
  threads?: ThreadOptions;
}

type CheckInput = Pick<CheckRequest, 'files' | 'skipped' | 'crds' | 'existing' | 'base' | 'config' | 'startThreads'>;

interface InputOptions extends FindOptions, LayoutOptions {
  renderer: Renderer;
  namespace: string | undefined;
  targets: readonly RenderTarget[];
  /** May hold CRDs, whose APIs a chart sees. */
  background?: readonly ManifestFile[];
  /** Without it, no Flux or Argo CD object is followed. */
  delivery?: Pick<DeliveryOptions, 'env' | 'variables' | 'allowRemote' | 'onRender' | 'checkout'>;
}

/** @throws UserError */
export async function gatherInput(given: InputFlags, io: Pick<Io, 'cwd' | 'env' | 'stdin'>): Promise<CheckInput> {
  if ([given.paths, given.crds, given.existing].filter((paths) => paths.includes(STDIN_PATH)).length > 1) {
    throw new UserError('standard input can be read only once: as the manifests, the CRDs or the existing objects');
  }
  const { cwd, env, stdin } = io;
  const { vars, expectsPolicies, rendering = {} } = given;
  const { config, folder, files: configFiles } = await loadConfig({ file: given.config, cwd, vars, expectsPolicies });
  const crdPaths = [...config.crds.map((path) => locateConfigured('crds', path, { cwd, folder })), ...given.crds];
  const renderer = new Renderer(rendering, { cwd, env, root: folder });
  const targets = given.targetsFor(config);
  // ignorePaths is for the input alone: it often lists the very folder that holds the CRDs.
  const options = { cwd, root: folder, sets: config.sets, stdin, renderer, namespace: given.namespace, targets };
  const crds = await loadBackground(crdPaths, { ...options, inCharts: 'crds' });
  const existing = await loadBackground(given.existing, { ...options, background: crds });

  const background = [...(crds ?? []), ...(existing ?? [])];
  const forInput = {
    ...options,
    background,
    ignorePaths: config.ignorePaths,
    delivery: { ...rendering, env, variables: config.vars },
    onRead: given.threads && heapGrowthLimiter(),
  };
  const { files, skipped } = await loadChecked(given.paths, forInput);
  const characters = files.reduce((sum, { source }) => sum + source.text.length, 0);
  const startThreads = given.threads && threadsFor(characters, configFiles, given.threads);
  if (given.base === undefined) return { config, crds, existing, files, skipped, startThreads };
  const base = await findBase(given.base, given.paths, {
    cwd,
    env,
    root: folder,
    values: rendering.values,
    isRendered: files.some(({ source }) => source.isRendered),
    configFile: configFiles.config?.file,
    vars: { configured: config.vars, given: vars },
    async load({ paths, values, ...folders }) {
      const renderer = new Renderer({ ...rendering, values }, { ...folders, env });
      return (await loadChecked(paths, { ...forInput, ...folders, renderer })).files;
    },
  }).catch((error) => {
    throw error instanceof UserError ? new UserError(`--base: ${error.message}`) : error;
  });
  return { config, crds, existing, files, skipped, base, startThreads };
}

/** What is checked. Each render is a set of its own, unless the config says which of them share a cluster. */
async function loadChecked(
  paths: readonly string[],
  options: InputOptions,
): Promise<{ files: ManifestFile[]; skipped: Skipped[] }> {
  const { files, skipped, renders, delivered } = await load(paths, { ...options, seeksOwners: true });
  const ignored = new PathPatterns(options.ignorePaths ?? []);
  const sets = new PathPatterns(options.sets ?? []);
  for (const { request, files: rendered } of renders) {
    const hidden = new Set(rendered.filter(({ path }) => ignored.covers(path)).map(({ source }) => source.file));
    for (const file of hidden) skipped.push({ file, reason: 'ignored path' });
    const isEmptyFor = ({ kubernetesVersion = '' }: RenderTarget): boolean =>
      !rendered.some((file) => isFor(kubernetesVersion, file));
    if (options.targets.some(isEmptyFor)) skipped.push({ file: markerFileOf(request), reason: 'empty render' });
    const set = sets.matchOf(request.folder.path) ?? (request.folder.path || '.');
    for (const file of rendered) if (!hidden.has(file.source.file)) files.push({ ...file, set });
  }
  for (const file of delivered) {
    const isHidden = ignored.covers(file.path);
    if (isHidden && file.reported?.size !== 0) skipped.push({ file: file.source.file, reason: 'ignored path' });
    files.push(isHidden ? { ...file, reported: new Set() } : file);
  }
  return { files, skipped };
}

/** What is checked against. It belongs to no render's set, so that every render sees it. */
async function loadBackground(paths: readonly string[], options: InputOptions): Promise<ManifestFile[] | undefined> {
  if (paths.length === 0) return undefined;
  const { files, renders } = await load(paths, options);
  return [...files, ...renders.flatMap((render) => render.files)];
}

/** A check would rather pass over a doubtful file or folder than raise a false alarm. */
async function load(
  paths: readonly string[],
  options: InputOptions,
): Promise<{ files: ManifestFile[]; skipped: Skipped[]; renders: Rendered[]; delivered: ManifestFile[] }> {
  const { renderer, namespace, targets, background = [] } = options;
  const found = await findFiles(paths, { inCharts: 'rest', ...options });
  const layout = new InputLayout(found, options);
  const { skipped } = found;
  const tops = options.delivery ? repositoriesWithDeliverers(found) : [];
  const delivered =
    options.delivery && tops.length > 0
      ? await Delivered.from(tops, found, { ...options, ...options.delivery, background })
      : undefined;
  const undelivered = (file: ManifestFile, real: string | undefined): ManifestFile =>
    real !== undefined && delivered?.isNear(real) ? { ...file, unknowns: joined(file.unknowns, UNDELIVERED) } : file;
  const files: ManifestFile[] = [];
  for (const { file, isMentioned, resembles } of layout.files) {
    if (isMentioned || delivered?.taken.has(file.real ?? '')) continue;
    if (resembles) skipped.push({ file: file.source.file, reason: resembles });
    else if (!file.named && delivered?.isLeftOut(file.real ?? ''))
      skipped.push({ file: file.source.file, reason: 'not delivered' });
    else files.push(undelivered(file, file.real));
  }
  const standsAlone = (root: RenderRoot): boolean =>
    (root.kind === 'chart' || !root.isBesideChart) && !delivered?.taken.has(join(root.folder.real, root.marker));
  for (const root of layout.fragments.filter(standsAlone))
    skipped.push({ file: markerFileOf(root), reason: root.kind === 'chart' ? 'library chart' : 'unused component' });
  const requests = renderer.requestsFor(layout.roots.filter(standsAlone), namespace);
  const renders = (await renderer.renderForEach(requests, targets, [...background, ...files])).map((render) => ({
    ...render,
    files: render.files.map((file) => undelivered(file, render.request.folder.real)),
  }));
  return { files, skipped, renders, delivered: delivered?.files ?? [] };
}
