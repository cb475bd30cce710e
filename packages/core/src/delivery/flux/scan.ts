// The kustomization that Flux generates for a folder that has none.
import type { ManifestFile } from '../../manifest/file.js';
import type { InputFinding } from '../../manifest/read.js';
import type { Source } from '../../manifest/source.js';
import { type Place, Written } from '../../manifest/written.js';
import { isObject, listAt, stringAt } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { annotationOn } from '../../object/metadata.js';
import { notRendered, renderFailed } from '../../rules/rendering.js';
import { writtenIn } from '../declared.js';
import { kustomizationIn } from '../kustomization-file.js';
import { childOf } from '../tree.js';
import type { Artifact } from './artifact.js';
import { remark } from './obstacle.js';
import { hasSubmodules } from './source-address.js';

export interface Scan {
  kustomization: Written;
  /** The real paths of the files that Flux passes over. */
  unused: string[];
  /** The real paths of the files that it fails on. They are not among the resources, so that the others are still checked. */
  refused: string[];
  findings: InputFinding[];
}

interface Flaw {
  text: string;
  place: Place | undefined;
}

const flaws = new WeakMap<Source, Flaw[]>();

export function scan({ tree, uses }: Artifact, top: string): Scan {
  const resources: string[] = [];
  const result: Scan = { kustomization: new Written({ resources }), unused: [], refused: [], findings: [] };
  function visit(relative: string): void {
    const path = childOf(top, relative);
    const kind = tree.kindAt(path);
    if (tree.isGitIgnored?.(path)) {
      result.unused.push(tree.nameOf(path).real);
    } else if (kind === 'folder' && !kustomizationIn(tree, path)) {
      const unfetched = uses.some(hasSubmodules) ? tree.unfetched?.(path) : undefined;
      if (unfetched) result.findings.push(remark(notRendered, ['spec', 'path'], unfetched.reason));
      for (const name of tree.namesIn(path)) visit(childOf(relative, name));
    } else if (kind === 'file' && !/\.ya?ml$/.test(path)) {
      result.unused.push(tree.nameOf(path).real);
    } else if (kind) {
      const [flaw] = kind === 'file' ? flawsOf(tree.read(path)) : [];
      if (flaw && tree.seemsUntracked?.(path)) result.unused.push(tree.nameOf(path).real);
      else if (flaw) refuse(path, flaw);
      else resources.push(`./${relative}`);
    }
  }
  function refuse(path: string, { text, place }: Flaw): void {
    const { file, real } = tree.nameOf(path);
    const message = `Flux takes each YAML file here for a manifest, and fails on ${file}, where ${text}; mend it, or list it in .sourceignore`;
    result.refused.push(real);
    result.findings.push({ ...remark(renderFailed, ['spec', 'path'], message), place });
  }
  for (const name of tree.namesIn(top)) visit(name);
  return result;
}

/** Whether a file parses is left to Kustomize, whose YAML is not quite kubectl's. */
function flawsOf(file: ManifestFile): Flaw[] {
  return getOrCreate(flaws, file.source, () => (writtenIn(file) ?? []).flatMap(flawsIn));
}

function flawsIn(document: Written): Flaw[] {
  const { value = null } = document;
  const flaw = (text: string, ...field: string[]): Flaw[] => [{ text, place: document.placeOf(field) }];
  if (typeof value === 'object' && Object.keys(value ?? {}).length === 0) return [];
  if (!isObject(value)) return flaw('a document is no map');
  if (!value.kind) return flaw('a document has no kind');
  if (stringAt(value, 'kind').endsWith('List'))
    return listAt(value, 'items').flatMap((_, index) => flawsIn(document.at('items', index)));
  if (!value.apiVersion && !annotationOn(value, 'config.kubernetes.io/local-config'))
    return flaw('an object has no apiVersion');
  const name = document.at('metadata', 'name').value ?? '';
  return name === '' ? flaw('an object has no metadata.name', 'metadata') : [];
}
