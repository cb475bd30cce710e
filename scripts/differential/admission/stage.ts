// Puts generated namespaces into the real server, and asks it about the objects in them.
import { setTimeout as sleep } from 'node:timers/promises';
import { applyEdits } from '../../../packages/core/src/object/edit.js';
import type { KubeObject } from '../../../packages/core/src/object/identity.js';
import { type JsonObject, listAt, objectAt, stringAt } from '../../../packages/core/src/object/json.js';
import type { Api } from '../../../packages/testkit/src/index.js';
import { groupPath } from '../catalog.js';
import { manifest, type Site } from './sites.js';

const WAIT_LIMIT_MS = 60_000;
/** Admission and the quota controller read from caches, which get an object a moment after it is stored. */
const CACHE_DELAY_MS = 150;
/** Refusals that say only that the server's own view of the namespace is behind. */
export const PASSING =
  /status unknown for quota|looking up service account|Operation cannot be fulfilled|already exists|being deleted/;

export interface Answer {
  /** `partial` is a workload that got some of the pods and claims that it wants, and was refused the rest. */
  outcome: 'accepted' | 'refused' | 'partial';
  /** Empty if it was accepted. */
  message: string;
  warnings: string[];
  /** Whether kube-controller-manager decided it, and not the create of the object itself. */
  isByController?: boolean;
}

export interface Staged {
  namespace: string;
  /** All that the server accepted, as it was sent. */
  objects: KubeObject[];
}

export function collectionOf({ apiVersion, kind }: Pick<KubeObject, 'apiVersion' | 'kind'>, namespace: string): string {
  const plural = kind.toLowerCase() + (kind.endsWith('s') ? 'es' : 's');
  return `${groupPath(apiVersion)}${namespace && `/namespaces/${namespace}`}/${plural}`;
}

export function placedIn(namespace: string, object: KubeObject): KubeObject {
  return object.kind === 'Namespace'
    ? object
    : applyEdits(object, [{ path: ['metadata', 'namespace'], value: namespace }]);
}

export async function until<Result>(what: string, look: () => Promise<Result | undefined>): Promise<Result> {
  const deadline = Date.now() + WAIT_LIMIT_MS;
  for (let pause = 20; Date.now() < deadline; pause = Math.min(pause * 1.5, 500)) {
    const result = await look();
    if (result !== undefined) return result;
    await sleep(pause);
  }
  throw new Error(`waited in vain for ${what}`);
}

export class Stage {
  #count = 0;

  constructor(readonly api: Api) {}

  /** A DaemonSet makes one pod for this Node. */
  async open(classes: readonly KubeObject[]): Promise<void> {
    for (const one of classes) await this.api.create(collectionOf(one, ''), one);
    const labels = { 'kubernetes.io/os': 'linux' };
    await this.api.create('/api/v1/nodes', { metadata: { name: 'only', labels } });
    await this.api.patch('/api/v1/nodes/only', { spec: { taints: null } });
  }

  /** @param residents objects to store there, which take their share of the quotas, if the server accepts them */
  async build({ labels, objects }: Site, residents: readonly KubeObject[]): Promise<Staged> {
    const namespace = `site-${++this.#count}`;
    const own = manifest('v1', 'Namespace', namespace, { metadata: { labels } });
    await this.api.create(collectionOf(own, ''), own);
    const stored = objects.map((object) => placedIn(namespace, object));
    for (const object of stored) await this.api.create(collectionOf(object, namespace), object);
    if (objects.some(({ kind }) => kind === 'ResourceQuota'))
      await until(`the quotas of ${namespace}`, async () => {
        const quotas = await this.list({ apiVersion: 'v1', kind: 'ResourceQuota' }, namespace);
        return quotas.every(isCounted) || undefined;
      });
    await sleep(CACHE_DELAY_MS);
    for (const resident of residents.map((object) => placedIn(namespace, object)))
      if ((await this.create(resident, { isDryRun: false })).outcome === 'accepted') stored.push(resident);
    if (residents.length > 0) await sleep(CACHE_DELAY_MS);
    return { namespace, objects: [own, ...stored] };
  }

  create(object: KubeObject, { isDryRun }: { isDryRun: boolean }): Promise<Answer> {
    const collection = collectionOf(object, stringAt(object, 'metadata', 'namespace'));
    const path = `${collection}?fieldValidation=Strict${isDryRun ? '&dryRun=All' : ''}`;
    return until<Answer>(`a verdict of ${path}`, async () => {
      const { status, body, warnings } = await this.api.request('POST', path, object);
      if (status < 300) return { outcome: 'accepted', message: '', warnings };
      const isVerdict = [400, 403, 422].includes(status) && !PASSING.test(body);
      return isVerdict ? { outcome: 'refused', message: stringAt(JSON.parse(body), 'message'), warnings } : undefined;
    });
  }

  async list(type: Pick<KubeObject, 'apiVersion' | 'kind'>, namespace: string): Promise<JsonObject[]> {
    return listAt(await this.api.get<JsonObject>(collectionOf(type, namespace)), 'items') as JsonObject[];
  }
}

function isCounted(quota: JsonObject): boolean {
  return Object.keys(objectAt(quota, 'spec', 'hard')).every((key) => key in objectAt(quota, 'status', 'used'));
}
