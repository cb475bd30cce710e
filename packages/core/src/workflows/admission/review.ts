// What Keelguard reads of an AdmissionReview.
import { type Identity, identityOf, isKubeObject, type KubeObject, typeOf, versionOf } from '../../object/identity.js';
import { isObject, type Json, stringAt, valueAt } from '../../object/json.js';
import { type AdmissionRequest, isWholeWrite, OPERATIONS } from '../../object/rule.js';
import { listed, show } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';
import { pluralOf } from '../../release/plural.js';

export const REVIEW_TYPE = { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview' };

/** A create, or with `old` an update or a deletion. For a deletion, `object` is the old one too. */
export interface Write {
  id: Identity;
  object: KubeObject;
  old?: KubeObject;
  dryRun: boolean;
  request?: AdmissionRequest;
}

export interface Review {
  uid: string;
  /** Undefined for a deletion, a connection or a subresource that comes with no object. */
  write?: Write;
}

/** @throws UserError that names the field at fault */
export function parseReview(text = ''): Review {
  const body = parseBody(text);
  if (!isObject(body)) throw new UserError('the body must be an AdmissionReview, as a JSON object');
  for (const [field, expected] of Object.entries(REVIEW_TYPE)) {
    if (body[field] !== expected) throw new UserError(`${field} is ${show(body[field])}, but must be "${expected}"`);
  }
  const { request } = body;
  if (!isObject(request)) throw new UserError('request is missing, or is no object');
  const uid = stringAt(request, 'uid');
  if (!uid) throw new UserError('request.uid is missing, or is no string');
  const operation = stringAt(request, 'operation');
  if (!OPERATIONS.some((known) => known === operation))
    throw new UserError(`request.operation is ${show(request.operation)}, but must be ${listed(OPERATIONS, 'or')}`);
  const field = operation === 'DELETE' ? 'oldObject' : 'object';
  const admission = request as unknown as AdmissionRequest;
  if (!isWholeWrite(admission) && !isKubeObject(request[field])) return { uid };

  const object = objectOf(request, field);
  const old = operation === 'UPDATE' || operation === 'DELETE' ? objectOf(request, 'oldObject') : undefined;
  const dryRun = request.dryRun === true;
  return {
    uid,
    write: { id: identify(object, request), object, old, dryRun, request: withResource(admission, object) },
  };
}

function parseBody(text: string): Json {
  try {
    return JSON.parse(text);
  } catch (error) {
    // Node's own message quotes the body.
    const position = /at position (\d+)/.exec((error as Error).message)?.[0];
    throw new UserError(`the body is not JSON${position ? `, ${position}` : ''}`);
  }
}

/** A review that was written by hand may lack it. */
function withResource(request: AdmissionRequest, object: KubeObject): AdmissionRequest {
  if (isObject(request.resource)) return request;
  const type = typeOf(object);
  request.resource = { group: type.group, version: versionOf(object.apiVersion), resource: pluralOf(type) };
  return request;
}

function objectOf(request: Json, field: string): KubeObject {
  const object = valueAt(request, field);
  if (isKubeObject(object)) return object;
  throw new UserError(`request.${field} must be an object with an apiVersion and a kind`);
}

function identify(object: KubeObject, request: Json): Identity {
  const own = identityOf(object);
  // The options of a connection have no metadata.
  const id = { ...own, name: own.name || stringAt(request, 'name') };
  // The request for a Namespace gives that Namespace's own name as its namespace.
  if (id.group === '' && id.kind === 'Namespace') return { ...id, namespace: '' };
  return id.namespace ? id : { ...id, namespace: stringAt(request, 'namespace') };
}
