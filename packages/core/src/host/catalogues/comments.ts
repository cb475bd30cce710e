// The schemas that `# yaml-language-server: $schema=...` comments name.
import { declaredIn } from '../../delivery/declared.js';
import type { Document } from '../../manifest/document.js';
import type { ManifestFile } from '../../manifest/file.js';
import type { KubeObject } from '../../object/identity.js';
import { getOrCreate } from '../../object/maps.js';
import type { KindName } from './location.js';
import { addressOf, isLocal } from './schema-files.js';

export interface SchemaComment {
  /** A URL of the web, since a manifest may be a stranger's. */
  address: string;
  objects: KubeObject[];
  /** Every object of the kind has it. */
  isOnAll: boolean;
}

const MARK = 'yaml-language-server';
/** An indented one belongs to a file that the object embeds. */
const COMMENT = /^#[ \t]*yaml-language-server[ \t]*:.*?\$schema[=:][ \t]*["']?([^\s"']+)/m;
const NO_CONTENT = /^(?:---)?\s*(?:#.*)?$/;

/** For the objects of one type, with the most frequent first. */
export function commentsOn(type: KindName, files: readonly ManifestFile[]): SchemaComment[] {
  const holders = files.filter(
    ({ source }) => source.text.includes(type.kind) && source.text.includes(type.apiVersion),
  );
  if (!holders.some(({ source, tracer }) => tracer || source.text.includes(MARK))) return [];
  const declared = holders
    .flatMap(declaredIn)
    .filter(({ object }) => object.kind === type.kind && object.apiVersion === type.apiVersion);
  const comments = new Map<string, SchemaComment>();
  for (const { object, written } of declared) {
    // A renderer drops comments, so this is the document that it made the object of.
    const document = written.placeOf(['kind'])?.document;
    const reference = document && referenceIn(document);
    // A fragment names a part of the file, and the whole is no schema of the object.
    const address = reference && !/#./.test(reference) ? addressOf(reference) : undefined;
    if (address === undefined || isLocal(address)) continue;
    const same = getOrCreate(comments, address, () => ({ address, objects: [], isOnAll: false }));
    same.isOnAll = same.objects.push(object) === declared.length;
  }
  return [...comments.values()].sort((a, b) => b.objects.length - a.objects.length);
}

function referenceIn({ text, source, start }: Document): string | undefined {
  const own = COMMENT.exec(text)?.[1];
  if (own !== undefined || !source.text.includes(MARK)) return own;
  // It may also stand above the file's first "---".
  const above = source.text.slice(0, start);
  return above.split('\n', 100).every((line) => NO_CONTENT.test(line.trim())) ? COMMENT.exec(above)?.[1] : undefined;
}
