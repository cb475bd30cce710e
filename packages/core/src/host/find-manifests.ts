import { type FindOptions, type FoundFiles, findFiles } from './find-files.js';
import { loadConfig } from './load-config.js';

/**
 * The files under the paths, each once, less those that the config ignores.
 * @throws UserError
 */
export function findManifests(
  given: { paths: readonly string[]; config?: string },
  { cwd, stdin }: Pick<FindOptions, 'cwd' | 'stdin'>,
): Promise<FoundFiles> {
  const { config, folder } = loadConfig({ file: given.config, cwd });
  return findFiles(given.paths, { cwd, stdin, root: folder, ignorePaths: config.ignorePaths });
}
