// The writes that follow from a verdict. Each holds only for the version of the Deployment that was read.

import { canonicalJson, type Json } from '@keelguard/core/object/json';
import { show } from '@keelguard/core/object/show';
import type { Client } from '../client/client.js';
import { nameOf, namespaceOf, patchObject, revisionOf } from '../client/objects.js';
import { DEPLOYMENTS, type Deployment } from '../client/resource.js';
import { rightOn } from '../client/rights.js';
import { commandsForMissing } from '../reconcile/opt-in.js';
import { CONTROLLER } from '../reconcile/status.js';
import { sourceOwning } from '../sync/apply-set.js';
import { type DeploymentRefs, problemWithNames } from './canary-watch.js';

export const POD_SPEC = ['spec', 'template', 'spec'];

/** Why the controller does not change a Deployment, as the reason and message of a condition. */
export interface SkipReason {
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
  refs: DeploymentRefs,
): Promise<SkipReason | undefined> {
  const problem = problemWithNames(refs);
  if (problem) return { reason: 'InvalidSpec', message: problem };
  const names = new Set([refs.canary, refs.stable || refs.canary]);
  const grants = [...names].map((name) => ({ ...rightOn(DEPLOYMENTS, ['patch']), namespace, name }));
  const commands = await commandsForMissing(client, grants);
  if (commands === undefined) return undefined;
  return {
    reason: 'NotPermitted',
    message: `the controller only reports, and changes no Deployment, until an admin of the namespace runs: ${commands}`,
  };
}

/** Why this Deployment is to be left alone, if it is. */
export function reasonToSkip(deployment: Deployment, { noUpdate }: DeploymentRefs): SkipReason | undefined {
  const subject = `Deployment ${nameOf(deployment)} is left alone`;
  if (noUpdate) return { reason: 'NoUpdate', message: `${subject}, since noUpdate is set` };
  const source = sourceOwning(deployment);
  if (source === undefined) return undefined;
  return {
    reason: 'OwnedBySyncSource',
    message: `${subject}, since the sync source ${show(source)} owns it and would undo a change`,
  };
}

export async function scale(client: Client, deployment: Deployment, replicas: number): Promise<void> {
  if (deployment.spec.replicas !== replicas) await setField(client, deployment, ['spec', 'replicas'], replicas);
}

export function haveSamePodSpec(one: Deployment, other: Deployment): boolean {
  return canonicalJson(one.spec.template.spec) === canonicalJson(other.spec.template.spec);
}

export async function copyPodSpec(client: Client, canary: Deployment, stable: Deployment): Promise<void> {
  if (!haveSamePodSpec(canary, stable)) await setField(client, stable, POD_SPEC, canary.spec.template.spec);
}

async function setField(client: Client, deployment: Deployment, path: string[], value: Json): Promise<void> {
  const address = { resource: DEPLOYMENTS, namespace: namespaceOf(deployment), name: nameOf(deployment) };
  const operations = [
    { op: 'replace', path: '/metadata/resourceVersion', value: revisionOf(deployment) },
    { op: 'add', path: `/${path.join('/')}`, value },
  ];
  await patchObject(client, address, operations, { manager: CONTROLLER });
}
