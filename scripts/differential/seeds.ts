// Reads the manifests that cases are made from.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findFiles } from '../../packages/core/src/host/find-files.js';
import { describeSystemError } from '../../packages/core/src/host/system-error.js';
import { readBackground } from '../../packages/core/src/manifest/background.js';
import type { ManifestFile } from '../../packages/core/src/manifest/file.js';
import { Source } from '../../packages/core/src/manifest/source.js';
import { isKubeObject, type KubeObject } from '../../packages/core/src/object/identity.js';
import { canonicalJson, objectAt, stringAt, valueAt } from '../../packages/core/src/object/json.js';
import { UserError } from '../../packages/core/src/object/user-error.js';
import type { Kind } from './catalog.js';
import { withValue } from './changes/sites.js';
import { parseJson } from './parse.js';

export interface Manifest {
  /** `file:line` */
  name: string;
  object: KubeObject;
}

/** A manifest of a kind that the server has. */
export interface Seed extends Manifest {
  kind: Kind;
}

/** Marks one of our seeds that older servers refuse, even without the fields that they lack. */
const SINCE = 'differential/since';

export async function readOwnManifests(folder: 'seeds' | 'cluster', minor: number): Promise<Manifest[]> {
  const manifests = await readManifests([fileURLToPath(new URL(folder, import.meta.url))]);
  return manifests.flatMap(({ name, object }) => {
    const { [SINCE]: since, ...annotations } = objectAt(object, 'metadata', 'annotations');
    if (since === undefined) return [{ name: basename(name), object }];
    const rest = Object.keys(annotations).length > 0 ? annotations : undefined;
    const unmarked = withValue(object, ['metadata', 'annotations'], rest) as KubeObject;
    return minor >= Number(String(since).split('.')[1]) ? [{ name: basename(name), object: unmarked }] : [];
  });
}

/** @throws UserError */
export async function readManifests(paths: readonly string[]): Promise<Manifest[]> {
  const isLines = (path: string): boolean => path.endsWith('.jsonl');
  const cwd = process.cwd();
  const { files } = await findFiles(
    paths.filter((path) => !isLines(path)),
    { cwd, root: cwd },
  );
  const all = [...files.flatMap(manifestsIn), ...paths.filter(isLines).flatMap(readLines)];
  return [...new Map(all.map((manifest) => [canonicalJson(manifest.object), manifest])).values()];
}

function manifestsIn(file: ManifestFile): Manifest[] {
  return readBackground(file, 'manifests', () => true).map(({ object, document }) => ({
    name: `${file.source.file}:${document.line}`,
    object,
  }));
}

/** A line is a manifest, or a record with one under `object`, which is left out if `valid` is false. */
function readLines(path: string): Manifest[] {
  return readText(path)
    .split('\n')
    .flatMap((line, index) => {
      if (line.trim() === '') return [];
      const name = `${path}:${index + 1}`;
      const record = parseJson(new Source(name, line));
      const object = stringAt(record, 'apiVersion') ? record : valueAt(record, 'object');
      if (!isKubeObject(object)) throw new UserError(`${name}: neither the line nor its "object" is a manifest`);
      return valueAt(record, 'valid') === false ? [] : [{ name, object }];
    });
}

function readText(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw new UserError(`cannot read ${path}: ${describeSystemError(error)}`);
  }
}
