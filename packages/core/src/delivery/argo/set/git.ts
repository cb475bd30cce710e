// The git generator: a row for each folder, or for each map in some files.

import { hasApiVersionLine, isKustomizationFile } from '../../../manifest/recognize.js';
import { Written } from '../../../manifest/written.js';
import { allOf } from '../../../object/attempt.js';
import { isObject, type JsonObject } from '../../../object/json.js';
import { missingPath } from '../../../rules/gitops.js';
import { renderFailed } from '../../../rules/rendering.js';
import { parentOf, type Tree } from '../../tree.js';
import { readData } from '../files/data-file.js';
import type { Field } from '../spec/field.js';
import { mapOf } from '../spec/merge.js';
import { unknownAmong } from '../spec/placeholders.js';
import { openRepository } from '../spec/repository.js';
import { checkCount, type Generating, withValues } from './generating.js';
import { findFiles, findFolders } from './git-paths.js';
import { Halt } from './halt.js';
import { flattened, normalized, type Row } from './parameters.js';

export async function generateFromGit(options: Field, generating: Generating): Promise<Row[]> {
  const isOfFolders = options.at('directories').items().length > 0;
  const patterns = options.at(isOfFolders ? 'directories' : 'files').items();
  const [first] = patterns;
  if (!first) throw new Halt(options.refusal(renderFailed, 'a git generator needs directories or files'));
  const { tree, finding } = await openRepository(options.at('repoURL'), options.at('revision'), generating);
  if (!tree) throw new Halt(finding);
  const unknown = unknownAmong(
    patterns.map((pattern) => pattern.at('path')),
    generating.deliverer,
  );
  if (unknown) throw new Halt(unknown);

  const { isGo } = generating.templates;
  const prefix = options.at('pathParamPrefix').text;
  const rows = isOfFolders
    ? findFolders(tree, patterns).map(
        (path): Row => ({ parameters: new Written(pathParameters(path, undefined, prefix, isGo)), inputs: [] }),
      )
    : findFiles(tree, patterns, generating).flatMap(({ path, doubt, field }) => {
        const own = Object.fromEntries(
          new Written(pathParameters(parentOf(path) || '.', nameIn(path), prefix, isGo)).entries(),
        );
        return mapsIn(tree, path, field, doubt, generating).map(
          (map): Row => ({
            parameters: (isGo ? map : mapOf(flattened(map))).with(own),
            inputs: [tree.nameOf(path).real],
            doubt,
          }),
        );
      });
  checkCount(rows.length, options);
  if (rows.length === 0 && !generating.isOverride) {
    const message = `no ${isOfFolders ? 'folder' : 'file'} matches, so this generates no Application`;
    generating.findings.push({ ...first.at('path').fault(missingPath, message), isUncertain: true });
  }
  return allOf(rows.map((row) => withValues(row, options, generating)));
}

function mapsIn(tree: Tree, path: string, field: Field, doubt: string | undefined, { inputs }: Generating): Written[] {
  const file = tree.read(path);
  // A manifest, a chart or a kustomization that only serves as a marker is still to be checked.
  if (file.real && !isKustomizationFile(path) && !hasApiVersionLine(file.source.text)) inputs.push(file.real);
  const { documents, finding } = readData(file, field, renderFailed);
  const [content = new Written({})] = documents;
  const maps = Array.isArray(content.value) ? content.items() : [content];
  const odd = maps.find(({ value }) => !isObject(value));
  const message = `${file.source.file} must hold a map of parameters, or a list of them`;
  const fault = finding ?? (odd && { ...field.refusal(renderFailed, message), place: odd.placeOf([]) });
  if (fault) throw new Halt({ ...fault, isUncertain: doubt !== undefined });
  return maps;
}

function pathParameters(folder: string, filename: string | undefined, prefix: string, isGo: boolean): JsonObject {
  const names = { basename: nameIn(folder), ...(filename === undefined ? {} : { filename }) };
  const parts = Object.entries(names).flatMap(([key, name]): [string, string][] => [
    [key, name],
    [`${key}Normalized`, normalized(name)],
  ]);
  const segments = folder.split('/');
  if (isGo) {
    const path = { path: folder, segments, ...Object.fromEntries(parts) };
    return prefix ? { [prefix]: { path } } : { path };
  }
  const key = prefix ? `${prefix}.path` : 'path';
  return Object.fromEntries([
    [key, folder],
    ...parts.map(([part, name]) => [`${key}.${part}`, name]),
    ...segments.map((name, index) => [`${key}[${index}]`, name]),
  ]);
}

function nameIn(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
