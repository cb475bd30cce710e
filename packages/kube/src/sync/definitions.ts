// The wait until the server serves the kinds that CRDs define.
import type { KubeObject } from '@keelguard/core/object/identity';
import type { Client } from '../client/client.js';
import { kindDefinedBy, resourcesDefinedBy } from '../client/crd.js';
import { type Discovery, discover } from '../client/discovery.js';
import { getObject, nameOf } from '../client/objects.js';
import { CRDS, type Crd, type Resource } from '../client/resource.js';
import { pause } from '../client/waiting.js';

const WAIT_SECONDS = 60;
const POLL_MS = 100;
const SLOWEST_POLL_MS = 2000;

/** Gives what the server then serves, and why, by name, for each CRD that it does not. */
export async function awaitDefinitions(
  client: Client,
  crds: readonly KubeObject[],
  known: Discovery,
): Promise<{ discovery: Discovery; failures: Map<string, string> }> {
  const deadline = performance.now() + WAIT_SECONDS * 1000;
  const failures = new Map<string, string>();
  let discovery = known;
  const pending = (): KubeObject[] => crds.filter((crd) => !failures.has(nameOf(crd)) && !isServed(crd, discovery));
  for (let delay = POLL_MS; pending().length > 0; delay = Math.min(delay * 1.5, SLOWEST_POLL_MS)) {
    await pause(delay);
    discovery = await discover(client);
    const isLate = performance.now() > deadline;
    for (const name of pending().map(nameOf)) {
      const refusal = refusalOfNames(await getObject(client, { resource: CRDS, namespace: '', name }));
      if (refusal || isLate) failures.set(name, refusal ?? `the server did not come to serve it in ${WAIT_SECONDS} s`);
    }
  }
  return { discovery, failures };
}

function isServed(crd: KubeObject, discovery: Discovery): boolean {
  const spell = (resources: Resource[]): string =>
    String(resources.map(({ apiVersion, plural }) => `${apiVersion}/${plural}`).sort());
  return spell(resourcesDefinedBy(crd)) === spell(discovery.versionsOf(kindDefinedBy(crd)));
}

function refusalOfNames(live: Crd | undefined): string | undefined {
  const refusal = live?.status.conditions?.find(({ type, status }) => type === 'NamesAccepted' && status === 'False');
  return refusal && `the server does not accept its names: ${refusal.message ?? ''}`;
}
