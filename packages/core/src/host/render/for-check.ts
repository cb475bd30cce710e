// The files of a check, with charts and kustomizations rendered.
import { join } from 'node:path';
import type { InputFiles, ManifestFile, Skipped } from '../../manifest/file.js';
import { PathPatterns } from '../../object/path-patterns.js';
import { type FindOptions, surveyFiles } from '../find-files.js';
import { Layout, type Root } from './layout.js';
import type { Renderers } from './renderers.js';

/**
 * @param background may hold CRDs, whose APIs a chart sees
 * @throws UserError
 */
export async function findInput(
  paths: readonly string[],
  options: FindOptions,
  renderers: Renderers,
  background: readonly ManifestFile[],
): Promise<InputFiles> {
  const survey = await surveyFiles(paths, options);
  const layout = new Layout(survey, options, true);
  const ignored = new PathPatterns(options.ignorePaths ?? []);
  const sets = new PathPatterns(options.sets ?? []);
  const files = [...layout.files];
  const skipped = [
    ...survey.skipped,
    ...layout.skipped,
    ...layout.fragments.map((root) => skip(root, root.reach ? 'unused component' : 'library chart')),
  ];
  for (const { root, files: rendered } of await renderers.render(layout.roots, layout.homes, [
    ...background,
    ...layout.files,
  ])) {
    if (rendered.length === 0) skipped.push(skip(root, 'empty render'));
    // The config knows best which roots share a cluster.
    const set = sets.matchOf(root.folder.path) ?? (root.folder.path || '.');
    for (const file of rendered) {
      if (ignored.covers(file.path)) skipped.push({ file: file.source.file, reason: 'ignored path' });
      else files.push({ ...file, set });
    }
  }
  return { files, skipped, hidden: [] };
}

/**
 * What is checked against. It belongs to no root's set, so that every root sees it.
 * @throws UserError
 */
export async function findBackground(
  paths: readonly string[],
  options: FindOptions,
  renderers: Renderers,
  background: readonly ManifestFile[],
): Promise<ManifestFile[]> {
  const layout = new Layout(await surveyFiles(paths, options), options, false);
  const rendered = await renderers.render(layout.roots, layout.homes, [...background, ...layout.files]);
  return [...layout.files, ...rendered.flatMap(({ files }) => files)];
}

function skip({ folder, marker }: Root, reason: Skipped['reason']): Skipped {
  return { file: join(folder.file, marker), reason };
}
