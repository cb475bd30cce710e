// What the server asks of any metadata, an embedded resource's included. Wrong types are left to decoding.

import type { FieldPath } from '../../object/field-path.js';
import { type Finding, invalid, tooLong } from '../../object/finding.js';
import { type Identity, versionOf } from '../../object/identity.js';
import { canonicalJson, isObject, type Json, type JsonObject, stringAt, valueAt } from '../../object/json.js';
import { keyProblem, validateLabels } from '../../object/label-syntax.js';
import { show } from '../../object/show.js';

export const MAX_ANNOTATION_BYTES = 256 * 1024;

export function validateObjectMeta(metadata: JsonObject, path: FieldPath): Finding[] {
  const { labels, annotations, ownerReferences, finalizers } = metadata;
  const findings = isObject(labels) ? validateLabels(labels, [...path, 'labels']) : [];
  return findings.concat(
    isObject(annotations) ? validateAnnotations(annotations, [...path, 'annotations']) : [],
    Array.isArray(ownerReferences) ? validateOwners(ownerReferences, [...path, 'ownerReferences']) : [],
    Array.isArray(finalizers) ? validateFinalizers(finalizers, [...path, 'finalizers']) : [],
  );
}

export function isApiVersion(text: string): boolean {
  return text.split('/').length <= 2;
}

export function validateAnnotations(annotations: JsonObject, path: FieldPath): Finding[] {
  const findings: Finding[] = [];
  let bytes = 0;
  for (const key of Object.keys(annotations)) {
    const value = annotations[key];
    // Unlike a label's, the prefix may have capitals. Go lowers a dotted capital I to a plain one.
    const problem = keyProblem(key) && keyProblem(key.replaceAll('\u0130', 'i').toLowerCase());
    if (problem) findings.push(invalid(path, `the annotation key ${show(key)} ${problem}`));
    bytes += Buffer.byteLength(key) + (typeof value === 'string' ? Buffer.byteLength(value) : 0);
  }
  if (bytes > MAX_ANNOTATION_BYTES) {
    findings.push(
      tooLong(path, `the annotations have ${bytes} bytes in all, but at most ${MAX_ANNOTATION_BYTES} are allowed`),
    );
  }
  return findings;
}

function validateOwners(owners: Json[], path: FieldPath): Finding[] {
  const findings = owners.flatMap((owner, index) => validateOwner(owner, [...path, index]));
  // The server drops exact repeats before it counts.
  const controllers = new Set(owners.filter((owner) => valueAt(owner, 'controller') === true).map(canonicalJson));
  if (controllers.size > 1)
    findings.push(invalid(path, `${controllers.size} owners have "controller: true", but only one may`));
  return findings;
}

function validateOwner(owner: Json, path: FieldPath): Finding[] {
  const findings = ['apiVersion', 'kind', 'name', 'uid']
    .filter((field) => (valueAt(owner, field) ?? '') === '')
    .map((field) => invalid([...path, field], `an owner reference needs ${show(field)}`));
  const apiVersion = stringAt(owner, 'apiVersion');
  if (apiVersion && !(isApiVersion(apiVersion) && versionOf(apiVersion))) {
    findings.push(invalid([...path, 'apiVersion'], `${show(apiVersion)} is not VERSION or GROUP/VERSION`));
  }
  if (apiVersion === 'v1' && stringAt(owner, 'kind') === 'Event')
    findings.push(invalid(path, 'an Event cannot be an owner'));
  return findings;
}

function validateFinalizers(finalizers: Json[], path: FieldPath): Finding[] {
  const findings = finalizers.flatMap((finalizer, index) => {
    const name = finalizer ?? '';
    const problem = typeof name === 'string' && keyProblem(name);
    return problem ? [invalid([...path, index], `the finalizer ${show(name)} ${problem}`)] : [];
  });
  if (finalizers.includes('orphan') && finalizers.includes('foregroundDeletion')) {
    findings.push(invalid(path, 'the finalizers "orphan" and "foregroundDeletion" exclude each other'));
  }
  return findings;
}

/** False for reviews and bindings, which the server acts on and forgets. They need no name of their own. */
export function isStored({ group, kind }: Identity): boolean {
  return group !== 'authentication.k8s.io' && group !== 'authorization.k8s.io' && !(group === '' && kind === 'Binding');
}
