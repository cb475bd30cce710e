import type { Config } from '../config/config.js';
import type { ManifestFile, UnrenderedInput } from '../manifest/file.js';
import { UserError } from '../object/user-error.js';
import { DEFAULT_KUBERNETES_VERSION } from '../release/version.js';
import type { CheckRequest } from '../workflows/check/check-files.js';
import { findBase } from './base/find-base.js';
import { locateConfigured } from './config-files.js';
import { type FindOptions, findFiles } from './find-files.js';
import { loadConfig } from './load-config.js';
import { STDIN_PATH } from './paths.js';
import { findBackground, findInput } from './render/for-check.js';
import { findForSync } from './render/for-sync.js';
import type { Environment, RenderOptions } from './render/options.js';
import { Renderers } from './render/renderers.js';
import { type ThreadOptions, threadsFor } from './threads/start.js';
import { heapKeeper } from './tuning.js';

export interface InputPaths {
  paths: readonly string[];
  crds: readonly string[];
  existing: readonly string[];
  /** A git revision, which holds the old versions of the paths. */
  base?: string;
  /** Default: keelguard.yaml in the working folder, if it is there. */
  config?: string;
  /** Win over the config's. */
  vars?: ReadonlyMap<string, string>;
  /** A cluster's policies will be added, so the config may name them. */
  expectsPolicies?: boolean;
  rendering?: RenderOptions;
  /** For a program that does nothing but this check: V8 is tuned for it, and threads may share it. */
  threads?: ThreadOptions;
}

interface Origin {
  cwd: string;
  stdin: AsyncIterable<Uint8Array | string>;
  /** Its PATH has the renderers. */
  env?: Environment;
}

export type Gathered = Pick<
  CheckRequest,
  'files' | 'skipped' | 'crds' | 'existing' | 'base' | 'config' | 'startThreads'
>;

/**
 * Everything that a check reads from disk.
 * @throws UserError
 */
export async function gatherInput(given: InputPaths, { cwd, stdin, env = {} }: Origin): Promise<Gathered> {
  if ([given.paths, given.crds, given.existing].filter((paths) => paths.includes(STDIN_PATH)).length > 1) {
    throw new UserError('standard input can be read only once: as the manifests, the CRDs or the existing objects');
  }
  const { vars, expectsPolicies } = given;
  const { config, folder, files: configFiles } = await loadConfig({ file: given.config, cwd, vars, expectsPolicies });
  const configuredCrds = config.crds.map((path) => locateConfigured('crds', path, { cwd, folder }));
  // ignorePaths is for the input alone: it often lists the very folder that holds the CRDs.
  const options = { cwd, root: folder, sets: config.sets, stdin };
  const forInput = { ...options, ignorePaths: config.ignorePaths, onRead: given.threads && heapKeeper() };
  const kubernetesVersion =
    given.rendering?.kubernetesVersion ?? config.kubernetesVersion ?? DEFAULT_KUBERNETES_VERSION;
  const rendering = { ...given.rendering, kubernetesVersion };
  const renderers = new Renderers(rendering, { cwd, env });
  const findIfGiven = async (
    paths: readonly string[],
    chartCrds: boolean,
    known: readonly ManifestFile[] = [],
  ): Promise<ManifestFile[] | undefined> =>
    paths.length > 0 ? findBackground(paths, { ...options, chartCrds }, renderers, known) : undefined;
  const crds = await findIfGiven([...configuredCrds, ...given.crds], true);
  const existing = await findIfGiven(given.existing, false, crds);
  const background = [...(crds ?? []), ...(existing ?? [])];
  const { files, skipped } = await findInput(given.paths, forInput, renderers, background);
  const characters = files.reduce((sum, { source }) => sum + source.text.length, 0);
  const startThreads = given.threads && threadsFor(characters, configFiles, given.threads);
  if (given.base === undefined) return { config, crds, existing, files, skipped, startThreads };
  const isRendered = files.some(({ source }) => source.isRendered);
  const base = await findBase(given.base, given.paths, {
    ...forInput,
    rendering,
    background,
    env,
    isRendered,
    configFile: configFiles.config?.file,
    vars: { configured: config.vars, given: vars },
  }).catch((error) => {
    throw error instanceof UserError ? new UserError(`--base: ${error.message}`) : error;
  });
  return { config, crds, existing, files, skipped, base, startThreads };
}

/**
 * The manifests and the config alone, for a command that takes no CRDs from disk. Only a sync can render them.
 * @throws UserError
 */
export async function gatherManifests(
  given: Pick<InputPaths, 'paths' | 'config' | 'vars' | 'rendering'> & Pick<FindOptions, 'forSync'>,
  { cwd, stdin, env }: Origin,
): Promise<UnrenderedInput & { config: Config }> {
  const { config, folder } = await loadConfig({ file: given.config, cwd, vars: given.vars });
  const { paths, forSync, rendering } = given;
  const options = { cwd, root: folder, ignorePaths: config.ignorePaths, forSync, stdin };
  const found = forSync && rendering ? findForSync(paths, options, rendering, { cwd, env }) : findFiles(paths, options);
  return { config, ...(await found) };
}
