// Finds what Kustomize refuses as being there twice. Its own words name neither the file nor the line.
import { type Declared, declaredIn } from '../../delivery/declared.js';
import type { ManifestFile } from '../../manifest/file.js';
import { ReadFault } from '../../manifest/read-fault.js';
import { looksLikeSecret } from '../../manifest/secrets.js';
import { splitDocuments } from '../../manifest/split.js';
import type { Place } from '../../manifest/written.js';
import { isObject } from '../../object/json.js';
import { show } from '../../object/show.js';
import { isInside } from '../paths.js';
import type { Draft } from './draft.js';
import type { Kustomization, Use } from './kustomizations.js';

const REPEATED_KEY = /mapping key "(.*?)" already defined/;
const REPEATED_OBJECT = /already registered id: (\w+)\.[^/\s]*\/([^\s']+)\.([^\s'.]+)/;
const MERGED = /(?:resources from|recursed merging from path) '([^']+)'/g;
const MOVED_TOGETHER = /namespace transformation produces ID conflict/;

export interface Duplicate {
  /** The entry without which the rest may build. */
  use: Use;
  place: Place | undefined;
  message: string;
}

/** @param owner is the innermost kustomization that the complaint names */
export function duplicateIn(stderr: string, owner: Kustomization, draft: Draft): Duplicate | undefined {
  const key = REPEATED_KEY.exec(stderr)?.[1];
  if (key !== undefined) return repeatedKey(key, draft);
  if (MOVED_TOGETHER.test(stderr)) return movedTogether(stderr, draft);
  const [, kind, name = '', namespace] = REPEATED_OBJECT.exec(stderr) ?? [];
  if (!kind) return undefined;
  const target = [...stderr.matchAll(MERGED)].map(([, one]) => one);
  const entry = draft.uses.findLast((use) => use.owner === owner && target.includes(draft.entryOf(use)));
  const namesakes = objectsOf(draft).filter(({ id }) => id.kind === kind && id.name === name);
  const exact = namesakes.filter(({ id }) => (id.namespace || '[noNs]') === namespace);
  const copies = exact.length > 1 ? exact : namesakes;
  const subject = `the ${kind} ${show(name)}`;
  const second = entry && copies.findLast(({ use }) => isInside(use.real, entry.real));
  const [first, ...more] = copies.filter(
    (one) => one.written.placeOf([])?.document !== second?.written.placeOf([])?.document,
  );
  if (second && first && more.length === 0 && first.object !== second.object) return twice(subject, first, second);
  const message = `Kustomize gets ${subject} twice, and refuses that`;
  return entry && { use: entry, place: draft.writtenOf(owner).placeOf(entry.at) ?? nameOf(second), message };
}

type Found = Declared & { use: Use };

function twice(subject: string, first: Found, second: Found): Duplicate {
  const where = first.written.placeOf([])?.document.place ?? first.file.source.file;
  const message = `${subject} is already defined at ${where}, and Kustomize refuses a second one`;
  return { use: second.use, place: nameOf(second), message };
}

/** Objects of two namespaces, to which a kustomization gives one. */
function movedTogether(stderr: string, draft: Draft): Duplicate | undefined {
  const named = objectsOf(draft).filter(({ id }) => [id.kind, id.name].every((word) => stderr.includes(`"${word}"`)));
  const [first, second, third] = named.filter(
    (one) => named.filter(({ id }) => id.kind === one.id.kind && id.name === one.id.name).length > 1,
  );
  if (!first || !second || third) return undefined;
  return twice(`once its namespace is replaced, the ${first.id.kind} ${show(first.id.name)}`, first, second);
}

function repeatedKey(key: string, draft: Draft): Duplicate | undefined {
  for (const { use, file } of filesOf(draft))
    for (const document of splitDocuments(file.source)) {
      const content = document.take();
      if (content instanceof ReadFault || !isObject(content.value)) continue;
      const found = content.duplicateKeys.find(({ field }) => `${field.at(-1)}` === key);
      if (!found) continue;
      // In a Secret, what looks like a key may be part of a password.
      const subject = looksLikeSecret(content.value) ? 'a key' : `the key ${show(key)}`;
      const message = `${subject} appears twice in one map of ${file.source.file}, and Kustomize refuses that`;
      return { use, message, place: file.source.isRendered ? undefined : { document, offset: found.offset } };
    }
  return undefined;
}

function nameOf(declared: Declared | undefined): Place | undefined {
  return declared?.written.placeOf(['metadata', 'name']);
}

function objectsOf(draft: Draft): Found[] {
  return filesOf(draft).flatMap(({ use, file }) =>
    use.role === 'resource' ? declaredIn(file).map((one) => ({ ...one, use })) : [],
  );
}

/** Those that Kustomize parses. */
function filesOf(draft: Draft): { use: Use; file: ManifestFile }[] {
  return draft.uses
    .filter((use) => use.kind === 'file' && use.role !== 'data' && !draft.hides(use))
    .map((use) => ({ use, file: draft.tree.read(draft.pathOf(use.location)) }));
}
