// What the paths of an input tell of its clusters.
import { type Layout, stagesIn } from '../../engine/environments.js';
import { folderOf } from '../../manifest/file.js';
import type { LoadedFile } from './loaded-file.js';
import { parallelPathsAmong } from './parallel-paths.js';

/** @param given are the paths that the user named */
export function layoutOf(files: readonly LoadedFile[], given: readonly string[]): Layout {
  const paths = files.flatMap(({ location: { path, render } }) => (render ? `${path}/` : path || []));
  const [first = [], ...others] = paths.map((path) => path.split('/').slice(0, -1));
  const fork = first.findIndex((name, depth) => others.some((names) => names[depth] !== name));
  const rootDepth = fork < 0 ? first.length : fork;
  const stages = new Set(paths.flatMap((path) => path.split('/').slice(rootDepth).flatMap(stagesIn)));
  const named = files.flatMap(({ file }) => (file.named ? folderOf(file).slice(0, -1) : []));
  return {
    parallel: parallelPathsAmong(files.flatMap(({ file, location }) => (location.set === undefined ? file : []))),
    rootDepth,
    named: [...new Set([...given, ...named])],
    hasSeveralStages: stages.size > 1,
  };
}
