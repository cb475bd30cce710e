// What a policy judges: one request to the API server, real or as kubectl would make it.
import { groupKind, type Identity, type KubeObject, versionOf } from '../../object/identity.js';
import { isObject, stringAt, valueAt } from '../../object/json.js';
import type { AdmissionRequest, Context, Operation, ResourceFacts } from '../../object/rule.js';
import { UNKNOWN_VALUE, veiled } from '../../object/unknown-value.js';
import { pluralOf } from '../../release/plural.js';
import type { Release } from '../../release/release.js';
import { releaseOf } from '../../release/release.js';
import { withGeneratedName } from '../../schema/custom/submitted.js';

import { CONTROLLERS } from './controllers.js';

export interface Attributes {
  operation: Operation;
  id: Identity;
  /** Those of the resource, which differ from the object's for a subresource such as `scale`. */
  group: string;
  version: string;
  resource: ResourceFacts;
  subresource: string;
  object: KubeObject | undefined;
  old: KubeObject | undefined;
  /** Only at admission. */
  request: AdmissionRequest | undefined;
  /** The ServiceAccount in kube-system that sends it, for what a built-in controller makes. */
  controller?: string;
  release: Release;
}

export function attributesOf(object: KubeObject, context: Context<KubeObject>): Attributes {
  const { id, old, request } = context;
  const release = releaseOf(context.kubernetesVersion);
  if (request) {
    const { operation, resource, subResource: subresource = '' } = request;
    const { group, version } = resource;
    const facts = { ...context.resource, plural: resource.resource };
    const sent = operation === 'DELETE' ? undefined : object;
    return { operation, id, group, version, resource: facts, subresource, object: sent, old, request, release };
  }
  const whole = context.merged?.() ?? object;
  const sent = isObject(whole.metadata) ? (withGeneratedName(whole) as KubeObject) : whole;
  return {
    operation: old ? 'UPDATE' : 'CREATE',
    id: id.name ? id : { ...id, name: stringAt(sent, 'metadata', 'name') },
    group: id.group,
    version: versionOf(object.apiVersion),
    resource: context.resource ?? { plural: pluralOf(id) },
    subresource: '',
    object: veiled(sent, context.unknownFields),
    old,
    request,
    controller: context.madeFrom?.maker && CONTROLLERS[groupKind(context.madeFrom.maker)],
    release,
  };
}

/** Whether that field of the object's metadata is filled in later. */
export function isUnknown({ object }: Attributes, ...keys: string[]): boolean {
  return valueAt(object, 'metadata', ...keys) === UNKNOWN_VALUE;
}

export function isNamespace({ group, kind }: Identity): boolean {
  return group === '' && kind === 'Namespace';
}
