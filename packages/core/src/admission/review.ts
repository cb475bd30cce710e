// What Keelguard reads of an AdmissionReview.
import { type Identity, identityOf, isKubeObject, type KubeObject } from '../object/identity.js';
import { isObject, type Json, stringAt, valueAt } from '../object/json.js';
import { UserError } from '../user-error.js';
import { listed, show } from '../wording/show.js';

export const REVIEW_TYPE = { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview' };
const OPERATIONS = ['CREATE', 'UPDATE', 'DELETE', 'CONNECT'];

/** A create, or with `old` an update, of a whole object. */
export interface Write {
  id: Identity;
  object: KubeObject;
  old?: KubeObject;
  dryRun: boolean;
}

export interface Review {
  uid: string;
  /** Undefined for what no rule judges: a deletion, a connection, or a subresource. */
  write?: Write;
}

/** @throws UserError that names the field at fault */
export function readReview(body: Json | undefined): Review {
  if (!isObject(body)) throw new UserError('the body must be an AdmissionReview, as a JSON object');
  for (const [field, expected] of Object.entries(REVIEW_TYPE)) {
    if (body[field] !== expected) throw new UserError(`${field} is ${show(body[field])}, but must be "${expected}"`);
  }
  const { request } = body;
  if (!isObject(request)) throw new UserError('request is missing, or is no object');
  const uid = stringAt(request, 'uid');
  if (!uid) throw new UserError('request.uid is missing, or is no string');
  const operation = stringAt(request, 'operation');
  if (!OPERATIONS.includes(operation))
    throw new UserError(`request.operation is ${show(request.operation)}, but must be ${listed(OPERATIONS, 'or')}`);
  if (operation === 'DELETE' || operation === 'CONNECT' || stringAt(request, 'subResource')) return { uid };

  const object = objectOf(request, 'object');
  const old = operation === 'UPDATE' ? objectOf(request, 'oldObject') : undefined;
  return { uid, write: { id: identify(object, request), object, old, dryRun: request.dryRun === true } };
}

function objectOf(request: Json, field: string): KubeObject {
  const object = valueAt(request, field);
  if (isKubeObject(object)) return object;
  throw new UserError(`request.${field} must be an object with an apiVersion and a kind`);
}

function identify(object: KubeObject, request: Json): Identity {
  const id = identityOf(object);
  // The request for a Namespace gives that Namespace's own name as its namespace.
  if (id.group === '' && id.kind === 'Namespace') return { ...id, namespace: '' };
  return id.namespace ? id : { ...id, namespace: stringAt(request, 'namespace') };
}
