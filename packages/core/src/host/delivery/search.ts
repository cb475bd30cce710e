// Tells quickly whether a check has to do with Flux or Argo CD at all, and in which repositories.
import { dirname, join } from 'node:path';
import type { ManifestFile } from '../../manifest/file.js';
import { mayHoldDeliverer } from '../../manifest/recognize.js';
import { entriesOf, isFile, lookAt } from '../disk.js';
import type { FoundFiles } from '../find-files.js';
import { isInside, isWalked } from '../paths.js';
import { readSource } from '../read-source.js';
import { repositoryOf } from '../repository.js';

const YAML_NAME = /\.ya?ml$/i;
/** A program's repository may show how to deploy it, which does not say how its other folders are deployed. */
const SAMPLE_FOLDER = /^(?:examples?|samples?|docs?|testdata|fixtures|vendor)$/i;
/** A home folder may be a repository too. */
const MAX_FOLDERS = 20_000;

/**
 * The real paths of their tops. With no git, a folder that was given counts as one.
 * @param looksAround also searches the rest of each repository, for what may deliver the given paths
 */
export function repositoriesWithDeliverers(
  { given, files, charts }: FoundFiles,
  { looksAround }: { looksAround: boolean },
): string[] {
  const read = new Set(files.map(({ real }) => real));
  const folders = given.map(({ real }) => real).filter((real) => !read.has(real) && lookAt(real)?.stats.isDirectory());
  const topOf = (real: string): string | undefined =>
    repositoryOf(real) ?? folders.find((folder) => isInside(real, folder));
  const holders = [
    ...files.flatMap(({ real, source }) => (real && mayHoldDeliverer(source.text) ? dirname(real) : [])),
    ...charts.map(({ real }) => real).filter((chart) => holdsDeliverer(join(chart, 'templates'))),
  ];
  const tops = new Set([...new Set(holders)].map((folder) => topOf(folder) ?? folder));
  if (!looksAround) return [...tops];
  const places = new Set([
    ...folders,
    ...given.flatMap(({ real }) => (read.has(real) || isFile(real) ? dirname(real) : [])),
  ]);
  const around = new Set([...places].flatMap((folder) => repositoryOf(folder) ?? []));
  const reals = given.map(({ real }) => real);
  for (const top of around) if (!tops.has(top) && !folders.includes(top) && holdsDeliverer(top, reals)) tops.add(top);
  return [...tops];
}

/** Standard input and pipes. */
export function streamsWithDeliverers({ files }: FoundFiles): ManifestFile[] {
  return files.filter(({ mustHaveDocument, source }) => mustHaveDocument && mayHoldDeliverer(source.text));
}

/** @param given are real paths. A sample is searched only if one of them lies in it. */
export function holdsDeliverer(top: string, given: readonly string[] = []): boolean {
  const folders = [top];
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      const location = join(folder, entry.name);
      if (entry.isDirectory()) {
        if (!isWalked(entry.name) || folders.length >= MAX_FOLDERS) continue;
        folders.push(...(SAMPLE_FOLDER.test(entry.name) ? samplesWith(given, location) : [location]));
      } else if (entry.isFile() && YAML_NAME.test(entry.name)) {
        if (mayHoldDeliverer(readSource(location, location).source.text)) return true;
      }
    }
  }
  return false;
}

function samplesWith(given: readonly string[], folder: string): string[] {
  return entriesOf(folder)
    .flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : []))
    .filter((sample) => given.some((real) => isInside(real, sample)));
}
