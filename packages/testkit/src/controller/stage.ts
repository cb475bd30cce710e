// A namespace of one test's own, for canaries. There is no kubelet, so it sets the status of Pods itself.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ControlPlane } from '../control-plane.js';
import { deployment } from './fixtures.js';

const WAIT_LIMIT_MS = 60_000;
const POLL_MS = 100;

interface Pod {
  metadata: { name: string };
  spec: { containers: { image: string }[] };
}

let count = 0;

export class Stage {
  readonly namespace = `stage-${++count}`;
  readonly deployments = `/apis/apps/v1/namespaces/${this.namespace}/deployments`;
  readonly pods = `/api/v1/namespaces/${this.namespace}/pods`;

  private constructor(private readonly plane: ControlPlane) {}

  static async create(plane: ControlPlane): Promise<Stage> {
    const stage = new Stage(plane);
    await plane.api.create('/api/v1/namespaces', { metadata: { name: stage.namespace } });
    return stage;
  }

  /** With two replicas. Gives the names of its pods, of which so many are ready. */
  async deploy(name: string, ready = 2): Promise<string[]> {
    await this.plane.api.create(this.deployments, deployment(name));
    const pods = await this.podsOf(name, 'web:1');
    await this.setReady(pods.slice(0, ready));
    return pods;
  }

  /** Waits for the pods of that image. */
  async podsOf(name: string, image: string, wanted = 2): Promise<string[]> {
    for (const deadline = Date.now() + WAIT_LIMIT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
      const { items } = await this.plane.api.get<{ items: Pod[] }>(`${this.pods}?labelSelector=track=${name}`);
      const pods = items.filter(({ spec }) => spec.containers[0]?.image === image);
      if (pods.length >= wanted) return pods.map(({ metadata }) => metadata.name);
    }
    throw new Error(`the Deployment ${name} did not get ${wanted} pods of ${image}`);
  }

  async setReady(pods: string[], isReady = true): Promise<void> {
    const status = { phase: 'Running', conditions: [{ type: 'Ready', status: isReady ? 'True' : 'False' }] };
    for (const pod of pods) await this.plane.api.patch(`${this.pods}/${pod}/status`, { status });
  }

  /** As if its container had been restarted so often, and so quickly that the pod stayed ready. */
  async setRestarts(pod: string, restartCount: number): Promise<void> {
    const container = { name: 'web', image: 'web', imageID: '', ready: true, restartCount };
    await this.plane.api.patch(`${this.pods}/${pod}/status`, { status: { containerStatuses: [container] } });
  }

  /** As a drain does. */
  async evict(name: string): Promise<void> {
    const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name } };
    await this.plane.api.create(`${this.pods}/${name}/eviction`, eviction);
  }

  async scale(name: string, replicas: number): Promise<void> {
    await this.plane.api.patch(`${this.deployments}/${name}`, { spec: { replicas } });
  }

  async setImage(name: string, image: string): Promise<void> {
    const template = { spec: { containers: [{ name: 'web', image }] } };
    await this.plane.api.patch(`${this.deployments}/${name}`, { spec: { template } });
  }

  /** Sets the label `failed`, or with null removes it. */
  async label(path: string, failed: string | null = 'true'): Promise<void> {
    await this.plane.api.patch(path, { metadata: { labels: { failed } } });
  }

  /** Puts the label on, and takes it off at once. */
  async flash(path: string): Promise<void> {
    await this.label(path);
    await this.label(path, null);
  }
}
