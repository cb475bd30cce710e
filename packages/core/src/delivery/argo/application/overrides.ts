// The files in a source's folder that change its options, as Argo CD Image Updater writes them.
import type { InputFinding } from '../../../manifest/read.js';
import { Written } from '../../../manifest/written.js';
import { isObject } from '../../../object/json.js';
import { renderFailed } from '../../../rules/rendering.js';
import { childOf } from '../../tree.js';
import { readData } from '../files/data-file.js';
import { Field } from '../spec/field.js';
import { mergePatched } from '../spec/merge.js';
import type { Location } from './rendering.js';

const FIXED = ['chart', 'path', 'repoURL', 'targetRevision'];

export interface Overridden {
  source: Field;
  inputs: string[];
  finding?: InputFinding;
}

export function withOverrides(source: Field, { tree, path: folder }: Location, application: string): Overridden {
  const paths = ['.argocd-source.yaml', `.argocd-source-${application}.yaml`]
    .map((name) => childOf(folder, name))
    .filter((path) => tree.kindAt(path) === 'file');
  const inputs = paths.map((path) => tree.nameOf(path).real);
  const nothing = Object.fromEntries(FIXED.map((key) => [key, new Written(undefined)]));
  let { written } = source;
  for (const path of paths) {
    const { documents, finding } = readData(tree.read(path), source.at('path'), renderFailed);
    if (finding) return { source, inputs, finding };
    const [patch] = documents;
    if (patch && isObject(patch.value)) written = mergePatched(written, patch.with(nothing));
  }
  return { source: new Field(written, source.path), inputs };
}
