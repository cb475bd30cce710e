// What an installer refuses of one object by itself.
import type { ManifestFile } from '../../manifest/file.js';
import { applyEdits } from '../../object/edit.js';
import { type RuleFinding, required, tooLong, under } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { objectAt, stringAt } from '../../object/json.js';
import { LAST_APPLIED } from '../../object/live.js';
import { annotationOn, itemsOfAnnotation, labelOn } from '../../object/metadata.js';
import { stringifyJson } from '../../object/stringify.js';
import { MAX_ANNOTATION_BYTES } from '../kubernetes/object-meta.js';
import { lastApplied, missingNamespace } from './rules.js';

/** Go writes each of these as six characters. */
const ESCAPED_BY_GO = /[<>&\u2028\u2029]/g;
const MAX_GROWTH = 7;

/** `characters` is the length of the object's text, which spares nearly every object the cost of being measured. */
export function checkLastApplied(
  object: KubeObject,
  namespace: string,
  installer: ManifestFile['installer'],
  characters: number,
): RuleFinding[] {
  if (characters * MAX_GROWTH <= MAX_ANNOTATION_BYTES || !isAppliedClientSide(object, installer)) return [];
  const { [LAST_APPLIED]: _, ...annotations } = objectAt(object, 'metadata', 'annotations');
  const sent = applyEdits(object, [
    { path: ['metadata', 'annotations'], value: annotations },
    { path: ['metadata', 'namespace'], value: namespace || undefined },
  ]);
  const copy = `${stringifyJson(sent).replace(ESCAPED_BY_GO, '\\u0000')}\n`;
  const bytes = Buffer.byteLength([...Object.entries(annotations).flat(), LAST_APPLIED, copy].join(''));
  if (bytes <= MAX_ANNOTATION_BYTES) return [];
  const message = `client-side apply keeps a copy of the object in an annotation, which makes ${bytes} bytes of annotations, but the server takes at most ${MAX_ANNOTATION_BYTES}`;
  return [under(lastApplied, tooLong([], message))];
}

function isAppliedClientSide(object: KubeObject, installer: ManifestFile['installer']): boolean {
  if (!installer?.startsWith('Argo CD') || hasSyncOption(object, 'Replace=true')) return false;
  return !(ownServerSideApply(object) ?? installer !== 'Argo CD, client-side');
}

/** What the object itself asks of Argo CD, which wins over its Application's choice. */
export function ownServerSideApply(object: KubeObject): boolean | undefined {
  if (hasSyncOption(object, 'ServerSideApply=false')) return false;
  return hasSyncOption(object, 'ServerSideApply=true') || undefined;
}

function hasSyncOption(object: KubeObject, option: string): boolean {
  return itemsOfAnnotation(object, 'argocd.argoproj.io/sync-options').includes(option);
}

/** For an object that Flux applies, and whose kind is known to have namespaces. */
export function checkHasNamespace(object: KubeObject): RuleFinding[] {
  const isSet = (name: string, value: string): boolean =>
    [labelOn, annotationOn].some((read) => read(object, `kustomize.toolkit.fluxcd.io/${name}`).toLowerCase() === value);
  if (stringAt(object, 'metadata', 'namespace') || isSet('ssa', 'ignore') || isSet('reconcile', 'disabled')) return [];
  const message = `Flux has no default namespace, so it cannot apply a ${object.kind} that names none`;
  return [under(missingNamespace, required(['metadata', 'namespace'], message))];
}
