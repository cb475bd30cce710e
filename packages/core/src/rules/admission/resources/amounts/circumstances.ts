// What the context tells of an object's amounts: whether they are new, and whether they are known.
import { stepOf } from '../../../../object/field-path.js';
import type { KubeObject } from '../../../../object/identity.js';
import { isLive, mayBeRecreated } from '../../../../object/live.js';
import type { Context } from '../../../../object/rule.js';
import { type Release, releaseOf } from '../../../../release/release.js';
import { SIDES } from './pod.js';

export function releaseIn<T>({ kubernetesVersion, featureGates }: Context<T>): Release {
  return releaseOf(kubernetesVersion, featureGates);
}

/** False for an update, and for an object from a cluster, which has been admitted. */
export function isCreated<T>(object: T, { old }: Context<T>): boolean {
  const manifest = object as KubeObject;
  return old === undefined ? !isLive(manifest) : mayBeRecreated(manifest);
}

/** The manifest that an object is, or that it would be made from. */
export function manifestOf(
  object: KubeObject,
  context: Context<KubeObject>,
): { object: KubeObject; context: Context<KubeObject> } {
  return context.madeFrom ?? { object, context };
}

function unknownsIn<T>(context: Context<T>): (string | number)[][] {
  const { unknownFields = [] } = context.madeFrom?.context ?? context;
  return unknownFields.map((path) => path.map(stepOf));
}

/** Whether a placeholder is in a field of one of these names, in the object or in the manifest that it is made from. */
export function hasUnknown<T>(context: Context<T>, ...names: string[]): boolean {
  return unknownsIn(context).some((path) => names.some((name) => path.includes(name)));
}

/** Whether a placeholder may hold an amount of the resource. */
export function hasUnknownAmount<T>(context: Context<T>, resource: string): boolean {
  const holders = [resource, 'resources', ...SIDES, 'containers', 'initContainers'];
  return unknownsIn(context).some((path) => holders.includes(`${path.at(-1)}`));
}
