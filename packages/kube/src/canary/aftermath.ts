// What follows from a verdict: the canary is held at zero and later restored, or the stable Deployment is changed.
import { counted, type KubeObject } from '@keelguard/core/for-kube';
import type { Client } from '../client/client.js';
import { attempt, hasStatus } from '../client/errors.js';
import { namespaceOf } from '../client/objects.js';
import type { Bulletin } from './bulletin.js';
import { type DeploymentRecord, readDeployment } from './records.js';
import { PROMOTING, type Targets, type WatchStatus } from './spec.js';
import { copyPodSpec, restraintOn, scale } from './updates.js';

const PROMOTED = 'Promoted';

export type Canary = DeploymentRecord & { object: KubeObject };

export class Aftermath {
  constructor(
    private readonly client: Client,
    private readonly bulletin: Bulletin,
    private readonly targets: Targets,
  ) {}

  /** `canary` is undefined if the template that was judged is no longer there. */
  async uphold(verdict: WatchStatus, canary: Canary | undefined): Promise<void> {
    const before = this.bulletin.updateAfter(verdict);
    if (!canary || before?.reason === PROMOTED) await this.bulletin.publish(verdict, before);
    else if (verdict.phase === 'Failed') await this.#hold(verdict, canary);
    else await this.#promote(verdict, canary);
  }

  /** For a template that has not failed. A count that came with it stays. Tells whether anything was written. */
  async restore({ object, candidate, replicas }: Canary): Promise<boolean> {
    const { bulletin } = this;
    const failure = bulletin.failures.of(candidate);
    const held = failure?.heldReplicas;
    if (!failure || held === undefined) return false;
    if (replicas === 0 && held > 0) {
      if (restraintOn(object, this.targets.noUpdate)) return false;
      await this.#carryOut(bulletin.status, scale(this.client, object, held));
      const message = `Deployment ${candidate.name} has a new pod template, and ${counted(held, 'replica')} again`;
      await bulletin.announce('ReplicasRestored', message);
    }
    failure.heldReplicas = undefined;
    await bulletin.publish(bulletin.status);
    return true;
  }

  async #hold(verdict: WatchStatus, { object, candidate, replicas }: Canary): Promise<void> {
    const { bulletin } = this;
    const restraint = restraintOn(object, this.targets.noUpdate);
    if (restraint) return bulletin.publish(verdict, { ...restraint, status: 'False' });
    const { fields } = bulletin.failures;
    // The count is on record before it is lost.
    fields.heldReplicas ||= replicas;
    await bulletin.publish(verdict, bulletin.updateAfter(verdict));
    await this.#carryOut(verdict, scale(this.client, object, 0));
    const message = `Deployment ${candidate.name} is held at zero; a new pod template restores ${counted(fields.heldReplicas, 'replica')}`;
    await bulletin.publish(verdict, { status: 'True', reason: 'ScaledToZero', message });
  }

  async #promote(verdict: WatchStatus, canary: Canary): Promise<void> {
    const { bulletin } = this;
    const { stable: name, noUpdate } = this.targets;
    if (!name) return bulletin.publish(verdict);
    const stable = await readDeployment(this.client, namespaceOf(canary.object), name);
    const restraint = stable
      ? restraintOn(stable, noUpdate)
      : { reason: 'StableNotFound', message: `there is no Deployment named ${name}` };
    if (!stable || restraint) return bulletin.publish(verdict, restraint && { ...restraint, status: 'False' });
    // On record first, so that no restart judges it again. Whoever waits for Succeeded finds the stable Deployment changed.
    if (bulletin.status.phase === 'Running')
      await bulletin.publish({ ...verdict, phase: 'Running', reason: PROMOTING });
    await this.#carryOut(verdict, copyPodSpec(this.client, canary.object, stable));
    const message = `Deployment ${name} was given the pod spec of ${canary.candidate.name}`;
    await bulletin.publish(verdict, { status: 'True', reason: PROMOTED, message });
  }

  async #carryOut(status: WatchStatus, write: Promise<void>): Promise<void> {
    const failure = await attempt(write);
    if (!failure) return;
    if (!hasStatus(failure, 409))
      await this.bulletin.publish(status, { status: 'False', reason: 'UpdateFailed', message: failure.message });
    throw failure;
  }
}
