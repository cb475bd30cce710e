// The writes that follow from a verdict. Each holds only for the version of the Deployment that was read.

import type { KubeObject } from '@keelguard/core/object/identity';
import { canonicalJson, type Json, valueAt } from '@keelguard/core/object/json';
import { show } from '@keelguard/core/object/show';
import type { Client } from '../client/client.js';
import { nameOf, namespaceOf, patchObject, revisionOf } from '../client/objects.js';
import { DEPLOYMENTS } from '../client/resource.js';
import { rightOn } from '../client/rights.js';
import { commandsForMissing } from '../reconcile/opt-in.js';
import { CONTROLLER } from '../reconcile/status.js';
import { sourceOwning } from '../sync/apply-set.js';
import { problemWithNames, type Targets } from './spec.js';

export const POD_SPEC = ['spec', 'template', 'spec'];

export interface Restraint {
  reason: string;
  message: string;
}

/**
 * Any write needs the grant on every Deployment that is named, or a granted one could be given the pod spec of any other.
 * @throws ClusterError
 */
export async function missingOptIn(
  client: Client,
  namespace: string,
  targets: Targets,
): Promise<Restraint | undefined> {
  const problem = problemWithNames(targets);
  if (problem) return { reason: 'InvalidSpec', message: problem };
  const names = new Set([targets.canary, targets.stable || targets.canary]);
  const grants = [...names].map((name) => ({ ...rightOn(DEPLOYMENTS, ['patch']), namespace, name }));
  const commands = await commandsForMissing(client, grants);
  if (commands === undefined) return undefined;
  return {
    reason: 'NotPermitted',
    message: `the controller only reports, and changes no Deployment, until an admin of the namespace runs: ${commands}`,
  };
}

/** Why this Deployment is to be left alone, if it is. */
export function restraintOn(deployment: KubeObject, noUpdate: boolean): Restraint | undefined {
  const subject = `Deployment ${nameOf(deployment)} is left alone`;
  if (noUpdate) return { reason: 'NoUpdate', message: `${subject}, since noUpdate is set` };
  const source = sourceOwning(deployment);
  if (source === undefined) return undefined;
  return {
    reason: 'OwnedBySyncSource',
    message: `${subject}, since the sync source ${show(source)} owns it and would undo a change`,
  };
}

export function scale(client: Client, deployment: KubeObject, replicas: number): Promise<void> {
  return setField(client, deployment, ['spec', 'replicas'], replicas);
}

export function haveSamePodSpec(one: KubeObject, other: KubeObject): boolean {
  return canonicalJson(valueAt(one, ...POD_SPEC)) === canonicalJson(valueAt(other, ...POD_SPEC));
}

export function copyPodSpec(client: Client, canary: KubeObject, stable: KubeObject): Promise<void> {
  return setField(client, stable, POD_SPEC, valueAt(canary, ...POD_SPEC));
}

async function setField(
  client: Client,
  deployment: KubeObject,
  path: string[],
  value: Json | undefined,
): Promise<void> {
  if (canonicalJson(valueAt(deployment, ...path)) === canonicalJson(value)) return;
  const address = { resource: DEPLOYMENTS, namespace: namespaceOf(deployment), name: nameOf(deployment) };
  const operations = [
    { op: 'replace', path: '/metadata/resourceVersion', value: revisionOf(deployment) },
    { op: 'add', path: `/${path.join('/')}`, value },
  ];
  await patchObject(client, address, operations, { manager: CONTROLLER });
}
