// What a policy judges: one request to the API server, real or as kubectl would make it.
import { groupKind, type Identity, type KubeObject, versionOf } from '../../object/identity.js';
import { isObject, stringAt, valueAt } from '../../object/json.js';
import { isLive } from '../../object/live.js';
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
  /** Only if all that is unknown of the object is what the cluster generates or adds. */
  generated?: { sample: KubeObject; nameStart: string };
}

/** No controller cuts a name shorter than this. */
const KEPT_OF_A_NAME = 50;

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
    generated: generatedOf(sent, context),
  };
}

function generatedOf(sample: KubeObject, context: Context<KubeObject>): Attributes['generated'] {
  const manifest = context.madeFrom?.context ?? context;
  if (!context.unknownFields?.length || (manifest.placeholders ?? manifest.unknownFields)?.length) return undefined;
  const start = `${manifest.id.name}-`.slice(0, KEPT_OF_A_NAME);
  return { sample, nameStart: stringAt(sample, 'metadata', 'name').startsWith(start) ? start : '' };
}

/** An object that was read from a cluster is not created again, so it is taken as an update that changes nothing. */
export function asUpdateIfStored(object: KubeObject, context: Context<KubeObject>): Context<KubeObject> {
  return context.old || context.request || !isLive(object) ? context : { ...context, old: object };
}

/** Whether that field of the object's metadata is filled in later. */
export function isUnknown({ object }: Attributes, ...keys: string[]): boolean {
  return valueAt(object, 'metadata', ...keys) === UNKNOWN_VALUE;
}

export function isNamespace({ group, kind }: Identity): boolean {
  return group === '' && kind === 'Namespace';
}
