// The variables that the server gives to a policy's expressions. What only a cluster knows is an Unknown.
import { fromJson } from '../../cel/runtime/json-values.js';
import { FILLED_IN_LATER, Unfinished, Unknown, type Value } from '../../cel/runtime/values.js';
import type { KubeObject } from '../../object/identity.js';
import type { JsonObject } from '../../object/json.js';
import { isLive } from '../../object/live.js';
import { asSent } from './as-sent.js';
import { type Attributes, isNamespace, isUnknown } from './attributes.js';
import { userInfoOf } from './controllers.js';
import { memberOf, overlaid } from './overlay.js';
import { withServerFields } from './server-fields.js';

const NO_AUTHORIZER = new Unknown('it asks the authorizer, which only the API server has');
const NO_USER = new Unknown('it reads the user, who is known only at admission');
const NO_OPTIONS = new Unknown("it reads the request's options, which are known only at admission");

/** `version` is the one that the policy asks for, if it is not the object's own. */
export function inputsOf(attributes: Attributes, version = attributes.version): Map<string, () => Value> {
  const { object, old, release, group, operation } = attributes;
  const apiVersion = group ? `${group}/${version}` : version;
  const seen = (one: KubeObject | undefined): Value =>
    one ? asSent(version === attributes.version ? one : { ...one, apiVersion }, release) : null;
  const isNew = object && operation === 'CREATE' && !attributes.request && !isLive(object);
  return new Map([
    ['object', () => (isNew ? withServerFields(withNameStart(seen(object), attributes), object) : seen(object))],
    ['oldObject', () => seen(old)],
    ['request', () => requestOf(attributes, version)],
    ['authorizer', () => NO_AUTHORIZER],
    ['authorizer.requestResource', () => NO_AUTHORIZER],
  ]);
}

function requestOf(attributes: Attributes, version: string): Value {
  const { request, id, group, operation, resource, controller } = attributes;
  if (request) {
    const { object: _object, oldObject: _old, ...rest } = request as unknown as JsonObject;
    return fromJson({ ...rest, uid: '', object: null, oldObject: null });
  }
  const kind = { group, version, kind: id.kind };
  const address = { group, version, resource: resource.plural };
  const known = fromJson({
    uid: '',
    kind,
    resource: address,
    requestKind: { ...kind, version: attributes.version },
    requestResource: { ...address, version: attributes.version },
    name: id.name || undefined,
    namespace: (isNamespace(id) ? id.name : id.namespace) || undefined,
    operation,
    dryRun: false,
  });
  return overlaid(known, {
    userInfo: controller ? userInfoOf(controller) : NO_USER,
    options: NO_OPTIONS,
    ...(isUnknown(attributes, 'name') && { name: unknownName(attributes) }),
    ...(isUnknown(attributes, isNamespace(id) ? 'name' : 'namespace') && { namespace: FILLED_IN_LATER }),
  });
}

function unknownName({ generated }: Attributes): Value {
  return generated ? new Unfinished(generated.nameStart) : FILLED_IN_LATER;
}

function withNameStart(value: Value, attributes: Attributes): Value {
  const fields = ['name', 'generateName'].filter((field) => isUnknown(attributes, field));
  if (fields.length === 0) return value;
  const names = Object.fromEntries(fields.map((field) => [field, unknownName(attributes)]));
  return overlaid(value, { metadata: overlaid(memberOf(value, 'metadata'), names) });
}
