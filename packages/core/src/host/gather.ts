import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type { Config } from '../config/config.js';
import type { CheckRequest } from '../engine/check-files.js';
import type { InputFiles, ManifestFile } from '../manifest/file.js';
import { UserError } from '../user-error.js';
import { show } from '../wording/show.js';
import { type FindOptions, findFiles, STDIN_PATH } from './find-files.js';
import { loadConfig } from './load-config.js';
import type { RenderOptions } from './render.js';

export interface InputPaths {
  paths: readonly string[];
  crds: readonly string[];
  existing: readonly string[];
  /** Default: keelguard.yaml in the working folder, if it is there. */
  config?: string;
  /** Win over the config's. */
  vars?: ReadonlyMap<string, string>;
  rendering?: RenderOptions;
}

interface Origin {
  cwd: string;
  stdin: AsyncIterable<Uint8Array | string>;
}

export type Gathered = Pick<CheckRequest, 'files' | 'skipped' | 'crds' | 'existing' | 'config'>;

/**
 * Everything that a check reads from disk.
 * @throws UserError
 */
export async function gatherInput(given: InputPaths, { cwd, stdin }: Origin): Promise<Gathered> {
  if ([given.paths, given.crds, given.existing].filter((paths) => paths.includes(STDIN_PATH)).length > 1) {
    throw new UserError('standard input can be read only once: as the manifests, the CRDs or the existing objects');
  }
  const { config, folder } = await loadConfig({ file: given.config, cwd, vars: given.vars });
  const configuredCrds = config.crds.map(({ path, place }) => {
    const location = resolve(folder, path);
    if (!existsSync(location))
      throw new UserError(`${place}: crds: there is no file or folder ${show(path)} beside the config`);
    return relative(cwd, location) || '.';
  });
  // ignorePaths is for the input alone: it often lists the very folder that holds the CRDs.
  const options = { cwd, root: folder, sets: config.sets, stdin };
  const findIfGiven = async (paths: readonly string[]): Promise<ManifestFile[] | undefined> =>
    paths.length > 0 ? (await findFiles(paths, { ...options, chartCrds: true })).files : undefined;
  return {
    config,
    crds: await findIfGiven([...configuredCrds, ...given.crds]),
    existing: await findIfGiven(given.existing),
    ...(await findFiles(given.paths, { ...options, ignorePaths: config.ignorePaths })),
  };
}

/**
 * The manifests and the config alone, for a command that takes no CRDs from disk.
 * @throws UserError
 */
export async function gatherManifests(
  given: Pick<InputPaths, 'paths' | 'config' | 'vars' | 'rendering'> & Pick<FindOptions, 'forSync'>,
  { cwd, stdin }: Origin,
): Promise<InputFiles & { config: Config }> {
  const { config, folder } = await loadConfig({ file: given.config, cwd, vars: given.vars });
  const { ignorePaths } = config;
  return {
    config,
    ...(await findFiles(given.paths, { cwd, root: folder, ignorePaths, forSync: given.forSync, stdin })),
  };
}
