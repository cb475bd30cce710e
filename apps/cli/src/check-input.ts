// Everything that a check reads from disk, and which of it the check passes over.

import type { Config } from '@keelguard/core/config/config';
import { findBase } from '@keelguard/core/host/base/find-base';
import { locateConfigured } from '@keelguard/core/host/config/files';
import { type LoadedConfig, loadConfig } from '@keelguard/core/host/config/load';
import type { Downloads } from '@keelguard/core/host/download/downloads';
import { pathOf, STDIN_PATH } from '@keelguard/core/host/paths';
import { Renderer, type RenderOptions } from '@keelguard/core/host/render/renderer';
import type { RenderTarget } from '@keelguard/core/host/render/request';
import { UserError } from '@keelguard/core/object/user-error';
import type { CheckRequest } from '@keelguard/core/workflows/check/check-files';
import { AddedCatalogues, schemaLocationsOf } from './check-catalogues.js';
import { type LoadChecked, loadBackground, loadChecked } from './check-loading.js';
import type { Io } from './io.js';
import { type ThreadOptions, threadsFor } from './threads/start.js';
import { heapGrowthLimiter } from './v8-flags.js';

export interface InputFlags {
  paths: readonly string[];
  crds: readonly string[];
  existing: readonly string[];
  schemaLocations?: readonly string[];
  /** As the user wrote them, with their patch numbers. */
  kubernetesVersions?: readonly string[];
  /** A git revision, which holds the old versions of the paths. */
  base?: string;
  /** Default: keelguard.yaml in the working folder, if it is there. */
  config?: string;
  /** They win over the config's variables. */
  vars?: ReadonlyMap<string, string>;
  /** A cluster's policies will be added, so the config may name them. */
  expectsPolicies?: boolean;
  rendering?: RenderOptions;
  downloads: Downloads;
  allowRemote?: boolean;
  namespace?: string;
  /** What charts are rendered for. */
  targetsFor(config: Config): RenderTarget[];
  /** For a program that does nothing but this check: V8 is tuned for it, and threads may share it. */
  threads?: ThreadOptions;
  /** Default: as a check finds its files. */
  load?: LoadChecked;
}

interface CheckInput
  extends Pick<
    CheckRequest,
    'files' | 'namedPaths' | 'skipped' | 'crds' | 'existing' | 'base' | 'config' | 'startThreads' | 'catalogues'
  > {
  added: AddedCatalogues;
  loadedConfig: LoadedConfig;
}

/** @throws UserError */
export async function gatherInput(given: InputFlags, io: Pick<Io, 'cwd' | 'env' | 'stdin'>): Promise<CheckInput> {
  if ([given.paths, given.crds, given.existing].filter((paths) => paths.includes(STDIN_PATH)).length > 1) {
    throw new UserError('standard input can be read only once: as the manifests, the CRDs or the existing objects');
  }
  const { cwd, env, stdin } = io;
  const { vars, expectsPolicies, downloads, rendering = {}, load = loadChecked } = given;
  const loadedConfig = await loadConfig({ file: given.config, cwd, vars, expectsPolicies });
  const { config, folder, files: configFiles } = loadedConfig;
  const crdPaths = [...config.crds.map((path) => locateConfigured('crds', path, { cwd, folder })), ...given.crds];
  const locations = schemaLocationsOf(given.schemaLocations ?? [], config, { cwd, root: folder });
  const { mirrors } = config;
  const renderer = new Renderer(rendering, { cwd, env, root: folder, mirrors, downloads });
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
    schemaFolders: locations.flatMap((location) => location.folder ?? []),
    env,
    mirrors,
    downloads,
    variables: config.vars,
    onRender: rendering.onRender,
    rendersCharts: rendering.values !== undefined || rendering.release !== undefined,
    onRead: given.threads && heapGrowthLimiter(),
  };
  const { files, skipped } = await load(given.paths, forInput);
  const characters = files.reduce((sum, { source }) => sum + source.text.length, 0);
  const startThreads = given.threads && threadsFor(characters, configFiles, given.threads);
  const added = new AddedCatalogues({
    cwd,
    root: folder,
    mirrors,
    downloads,
    locations,
    asksPublicCatalogue: config.schemas === undefined,
    kubernetesVersions: given.kubernetesVersions ?? targets.flatMap(({ kubernetesVersion }) => kubernetesVersion ?? []),
    files,
    allowRemote: given.allowRemote,
  });
  const namedPaths = given.paths.map((path) => pathOf(path, options));
  const input = {
    config,
    loadedConfig,
    crds,
    existing,
    files,
    namedPaths,
    skipped,
    startThreads,
    added,
    catalogues: added.all,
  };
  if (given.base === undefined) return input;
  const base = await findBase(given.base, given.paths, {
    cwd,
    env,
    root: folder,
    values: rendering.values,
    isRendered: files.some(({ source, via, isFilled }) => source.isRendered || via || isFilled),
    configFile: configFiles.config?.file,
    vars: { configured: config.vars, given: vars },
    async load({ paths, values, cwd, root, ...copy }) {
      const renderer = new Renderer(
        { ...rendering, values },
        { cwd, root, env, mirrors, downloads, originalOf: copy.originalOf },
      );
      return (await loadChecked(paths, { ...forInput, ...copy, cwd, root, renderer })).files;
    },
  }).catch((error) => {
    throw error instanceof UserError ? new UserError(`--base: ${error.message}`) : error;
  });
  return { ...input, base };
}
