// Reads a config and every file that it loads. Nothing is run.
import { existsSync, lstatSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import type { ConfiguredPath } from '../../config/config.js';
import { pathsNamedIn } from '../../config/parse.js';
import type { Source } from '../../manifest/source.js';
import { show } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';
import { findFiles } from '../find-files.js';
import type { PluginFiles } from '../plugins/modules.js';
import { readSource } from '../read-source.js';

const DEFAULT_FILE = 'keelguard.yaml';

export interface ConfigLocation {
  /** Default: keelguard.yaml in the working folder, if it is there. */
  file: string | undefined;
  cwd: string;
}

/** Plain data, so that it can be compared, and sent to another process. */
export interface ConfigFiles {
  cwd: string;
  /** What the config's paths are relative to. */
  folder: string;
  config?: { file: string; text: string };
  policies: { file: string; text: string; named: boolean }[];
  plugins: PluginFiles[];
}

/** @throws UserError */
export async function readConfigFiles({ file, cwd }: ConfigLocation): Promise<ConfigFiles> {
  const source = readConfig(file, cwd);
  if (!source) return { cwd, folder: cwd, policies: [], plugins: [] };
  const folder = dirname(resolve(cwd, source.file));
  const named = pathsNamedIn(source);
  const files: ConfigFiles = {
    cwd,
    folder,
    config: { file: source.file, text: source.text },
    policies: [],
    plugins: [],
  };

  files.policies = await readPolicyFiles(named.policies, files);
  for (const path of named.plugins) {
    const { readPlugin } = await import('../plugins/modules.js');
    files.plugins.push(await readPlugin(locateConfigured('plugins', path, files), cwd));
  }
  return files;
}

async function readPolicyFiles(
  named: readonly ConfiguredPath[],
  config: ConfigFiles,
): Promise<ConfigFiles['policies']> {
  const options = { cwd: config.cwd, root: config.folder };
  const paths = named.map((path) => locateConfigured('policies', path, config));
  const { files, skipped } = await findFiles(paths, options);
  const chart = skipped.find(({ reason }) => reason === 'Helm chart');
  if (chart) throw new UserError(`${chart.file}: a Helm chart is not rendered for policies; name its output instead`);
  for (const { path, place } of named) {
    const location = resolve(config.folder, path);
    // On its own, since a file that two paths share is found only once.
    if (statSync(location).isDirectory() && (await findFiles([location], options)).files.length === 0)
      throw new UserError(`${place}: policies: ${show(path)} holds no YAML or JSON file`);
  }
  return files.map(({ source, named, problem }) => {
    if (problem) throw new UserError(`${source.file}: cannot read the policies: ${problem.message}`);
    return { file: source.file, text: source.text, named };
  });
}

/**
 * A path of the config, from the working folder.
 * @throws UserError if it is not there
 */
export function locateConfigured(
  key: string,
  { path, place }: ConfiguredPath,
  { cwd, folder }: Pick<ConfigFiles, 'cwd' | 'folder'>,
): string {
  const location = resolve(folder, path);
  if (existsSync(location)) return relative(cwd, location) || '.';
  throw new UserError(`${place}: ${key}: there is no file or folder ${show(path)} beside the config`);
}

function readConfig(file: string | undefined, cwd: string): Source | undefined {
  if (file === '') throw new UserError("the config's path is empty; is a shell variable not set?");
  const name = file ?? DEFAULT_FILE;
  const location = resolve(cwd, name);
  if (file === undefined && !lstatSync(location, { throwIfNoEntry: false })) return undefined;
  const { source, problem } = readSource(location, name);
  if (problem) throw new UserError(`${name}: no config was loaded, since ${problem.message}`);
  return source;
}
