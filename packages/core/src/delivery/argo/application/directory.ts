// A source of plain manifests: which files of its folder Argo CD reads.
import type { ManifestFile } from '../../../manifest/file.js';
import type { InputFinding } from '../../../manifest/read.js';
import { ReadFault } from '../../../manifest/read-fault.js';
import { hasApiVersionLine, isKustomizationFile } from '../../../manifest/recognize.js';
import { splitDocuments } from '../../../manifest/split.js';
import { stringAt } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import { missingPath, missingSource } from '../../../rules/gitops.js';
import { renderFailed } from '../../../rules/rendering.js';
import { declaredIn } from '../../declared.js';
import type { Outcome } from '../../tool.js';
import { parentOf } from '../../tree.js';
import { GOBWAS, matcherOf, type Walked, walk } from '../files/globs.js';
import type { Field } from '../spec/field.js';
import { holdsUnknown, unknownAmong } from '../spec/placeholders.js';
import type { Location, Rendering } from './rendering.js';

const MANIFEST_NAME = /\.(?:ya?ml|json|jsonnet)$/;
const SKIP_MARKER = '+argocd:skip-file-rendering';
/** A file with all of these fails the source if it cannot be read. Any other is then passed over. */
const MANIFEST_WORDS = ['apiVersion:', 'kind:', 'metadata:'];

export function readDirectory(location: Location, { source, deliverer }: Rendering): Outcome {
  const { tree } = location;
  const options = source.at('directory');
  const patterns = [options.at('include'), options.at('exclude')].filter(({ text }) => holdsUnknown(text, deliverer));
  const unknown = unknownAmong(patterns, deliverer);
  if (unknown) return { findings: [unknown] };

  const entries = [...walk(tree, location.path, () => options.at('recurse').isOn)];
  const { chosen, leftOut } = choose(entries, location, options);
  const jsonnet = chosen.filter((path) => path.endsWith('.jsonnet'));
  const taken = chosen
    .filter((path) => !path.endsWith('.jsonnet'))
    .map((path) => tree.read(path))
    .filter(isTakenForManifest);
  const files = taken.filter((file) => !isKustomization(file));
  const findings = taken.flatMap((file) =>
    isKustomization(file) ? refusalOfKustomization(file, source) : findJsonFaults(file, source.at('path')),
  );
  for (const { path, kind } of entries)
    if (kind === 'link out of the tree' && MANIFEST_NAME.test(path))
      findings.push(
        source
          .at('path')
          .fault(missingPath, `Argo CD refuses the link ${show(path)}, which leads out of the repository`),
      );
  if (options.at('recurse').isOn)
    for (const { path, kind } of entries) {
      const unfetched = kind === 'folder' ? tree.unfetched?.(path) : undefined;
      if (unfetched) findings.push(source.at('path').unfollowed(unfetched.reason));
    }
  if (jsonnet.length > 0) findings.push(source.at('path').unfollowed('Keelguard does not evaluate Jsonnet files'));
  else if (taken.length === 0) findings.push(...findUnread(location, source));
  const ignored = entries.flatMap(({ path, kind }) => (kind === 'ignored by git' ? path : []));
  return {
    files: files.map((file) => ({ ...file, named: true })),
    inputs: taken.flatMap(({ real }) => real ?? []),
    // If it gives nothing, its options are more likely wrong than its manifests unwanted.
    excluded: [...ignored, ...(files.length > 0 ? leftOut : [])].map((path) => tree.nameOf(path).real),
    findings,
  };
}

function choose(
  entries: readonly Walked[],
  { tree, path: folder }: Location,
  options: Field,
): { chosen: string[]; leftOut: string[] } {
  const filter = (key: string, otherwise: boolean): ((path: string) => boolean) => {
    const { text } = options.at(key);
    const matches = text ? matcherOf(text, GOBWAS) : (): boolean => otherwise;
    return (path) => matches(folder ? path.slice(folder.length + 1) : path);
  };
  const [isIncluded, isExcluded] = [filter('include', true), filter('exclude', false)];
  const takesAnyName = options.at('disableExtensionFilter').isOn;
  const candidates = entries
    .filter(({ path, kind }) => kind === 'file' && (takesAnyName || MANIFEST_NAME.test(path)))
    .map(({ path }) => path);
  const chosen = new Set(
    candidates.filter(
      (path) => isIncluded(path) && !isExcluded(path) && !tree.read(path).source.text.includes(SKIP_MARKER),
    ),
  );
  // A folder that it takes nothing from, and does not name either, is none of its business.
  const folders = new Set([...chosen].map(parentOf));
  const leftOut = candidates.filter(
    (path) => !chosen.has(path) && (isExcluded(path) || isIncluded(path) || folders.has(parentOf(path))),
  );
  return { chosen: [...chosen], leftOut };
}

function isTakenForManifest({ source, problem }: ManifestFile): boolean {
  if (problem || source.file.endsWith('.json') || MANIFEST_WORDS.every((word) => source.text.includes(word)))
    return true;
  for (const document of splitDocuments(source)) {
    const content = document.peek();
    if (content instanceof ReadFault) return false;
    if (content.value !== null) return stringAt(content.value, 'kind') !== '';
  }
  return false;
}

function isKustomization(file: ManifestFile): boolean {
  return isKustomizationFile(file.path) && declaredIn(file).some(({ id }) => id.group === 'kustomize.config.k8s.io');
}

function refusalOfKustomization(file: ManifestFile, source: Field): InputFinding {
  const message = `Argo CD takes ${file.source.file} for a plain manifest, which no cluster accepts; add it to directory.exclude, or build its folder from a source with no directory options`;
  const finding = source.at('directory').fault(missingSource, message);
  return { ...finding, place: declaredIn(file)[0]?.written.placeOf(['kind']) ?? finding.place };
}

/** kubectl would take these, so no other rule objects. */
function findJsonFaults({ source, problem }: ManifestFile, field: Field): InputFinding[] {
  if (problem || !source.file.endsWith('.json')) return [];
  const documents = [...splitDocuments(source)];
  if (documents.some((one) => one.peek() instanceof ReadFault)) return [];
  const [first, second] = documents;
  if (first?.isJson && !second) return [];
  const document = second ?? first;
  const finding = field.fault(renderFailed, `Argo CD needs ${source.file} to hold exactly one object, written in JSON`);
  return [document ? { ...finding, place: { document, offset: document.contentOffset } } : finding];
}

/** An empty folder is fine, but manifests that give nothing must not pass in silence. */
function findUnread({ tree, path: folder }: Location, source: Field): InputFinding[] {
  for (const { path, kind } of walk(tree, folder)) {
    if (kind !== 'file' || !/\.ya?ml(?:\.\w+)?$|\.json$/i.test(path)) continue;
    const { text } = tree.read(path).source;
    if (text.includes(SKIP_MARKER) || !(hasApiVersionLine(text) || path.includes('helmfile'))) continue;
    const isDeep = parentOf(path) !== folder && !source.at('directory', 'recurse').isOn;
    const cause = isDeep ? 'without directory.recurse it enters no subfolder' : `it passes over ${show(path)}`;
    return [source.at('path').unfollowed(`Argo CD finds no manifest in this folder: ${cause}`)];
  }
  return [];
}
