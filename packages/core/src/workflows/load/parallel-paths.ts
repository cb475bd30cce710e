// Finds the folders and files that define one object more than once, which is a sign that they are for different clusters.
import type { ManifestFile } from '../../manifest/file.js';
import { CRD_KIND } from '../../object/identity.js';

/** The documents are not parsed for this. A heading that is misread only makes a finding less certain, or leaves it as it is. */
const KIND = /^["']?kind["']?[ \t]*:[ \t]*["']?(\w+)/m;
const KIND_IN_FLOW = /\bkind["']?\s*:\s*["']?(\w+)/;
const METADATA = /^["']?metadata["']?[ \t]*:[^{\n]*\n( +).*(?:\r?\n(?:[ #].*)?){0,200}/m;
const METADATA_IN_FLOW = /\bmetadata["']?\s*:\s*\{(?:[^{}]|\{[^{}]{0,5000}\}){0,1000}/;
const NAME = /[\s{,]["']?name["']?[ \t]*:[ \t]*["']?([^\s"',}]+)/;
const NAMESPACE = /[\s{,]["']?namespace["']?[ \t]*:[ \t]*["']?([^\s"',}]+)/;

export function parallelPathsAmong(files: readonly ManifestFile[]): string[] {
  if (files.length < 2) return [];
  const parallel = new Set<string>();
  const last = new Map<string, { path: string; text: string | undefined }>();
  // In the order of their paths, each fork between the definitions of an object lies between two that follow each other.
  for (const { path, source } of files.toSorted((a, b) => Number(a.path > b.path) - Number(a.path < b.path))) {
    for (const document of source.text.split('\n---')) {
      const kind = (KIND.exec(document) ?? KIND_IN_FLOW.exec(document))?.[1];
      const [metadata = '', indent] = (kind && (METADATA.exec(document) ?? METADATA_IN_FLOW.exec(document))) || [];
      const fields = withoutNested(metadata, indent);
      const name = NAME.exec(fields)?.[1];
      if (!name || kind === CRD_KIND) continue;
      const key = `${kind} ${NAMESPACE.exec(fields)?.[1]} ${name}`;
      // The applications of one cluster often each bring the Namespace that they share.
      const text = kind === 'Namespace' ? metadata.replace(/#.*|\s/g, '') : undefined;
      const earlier = last.get(key);
      last.set(key, { path, text });
      if (!earlier || earlier.path === path || (text !== undefined && text === earlier.text)) continue;
      for (const branch of branchesOf(earlier.path, path)) parallel.add(branch);
    }
  }
  return [...parallel];
}

/** Labels and annotations may have a key `name` too. Only a block has an indent. */
function withoutNested(metadata: string, indent: string | undefined): string {
  const lines = indent ? metadata.split('\n').filter((line) => !line.startsWith(`${indent} `)) : [metadata];
  return lines.join('\n').replace(/\{[^{}]*\}/g, '');
}

/** Each path as far as the first name that the other lacks. */
function branchesOf(one: string, other: string): string[] {
  const paths = [one.split('/'), other.split('/')] as const;
  const depth = paths[0].findIndex((name, index) => name !== paths[1][index]);
  return paths.map((names) => names.slice(0, depth + 1).join('/'));
}
