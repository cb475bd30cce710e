// The first half of a sync: applies the declared objects, stage by stage.
import { CRD, groupKind, groupKindOf } from '@keelguard/core/object/identity';
import pLimit from 'p-limit';
import { kindDefinedBy } from '../client/crd.js';
import type { Discovery } from '../client/discovery.js';
import { attempt, ClusterError, hasStatus, isFromAdmission } from '../client/errors.js';
import { pause } from '../client/waiting.js';
import { Application, type Applied } from './apply-one.js';
import { Autoscalers } from './autoscalers.js';
import { awaitDefinitions } from './definitions.js';
import { inStages, NAMESPACE } from './kinds.js';
import type { Plan, Planned } from './plan.js';
import { type Action, failed, STOPPED } from './result.js';
import { CONCURRENCY, type SyncRun } from './run.js';

/** The server takes a moment to judge objects by a CRD's new schema, and nothing tells when it does. */
const SCHEMA_DELAYS_MS = [250, 1000];

export class Marking {
  readonly outcomes = new Map<Planned, Applied>();
  /** What the cluster serves once the CRDs are applied. */
  discovery: Discovery;
  readonly #autoscalers: Autoscalers;
  /** What became of the CRD of each kind that the input defines. */
  readonly #definitions = new Map<string, Applied | undefined>();
  /** In a dry run: the objects that a real run would have created by now. */
  readonly #unborn: Planned[] = [];

  constructor(
    private readonly run: SyncRun,
    private readonly plan: Plan,
  ) {
    this.discovery = plan.discovery;
    this.#autoscalers = new Autoscalers(run, plan.declared);
  }

  async applyAll(): Promise<void> {
    const { declared } = this.plan;
    for (const stage of inStages(declared)) {
      await pLimit(CONCURRENCY).map(stage, async (one) => {
        const outcome = this.run.haltedBy() ? failed(STOPPED) : await this.apply(one);
        this.outcomes.set(one, outcome.action === 'failed' && this.run.haltedBy() ? failed(STOPPED) : outcome);
        this.run.options.onProgress?.({ phase: 'applying', done: this.outcomes.size, total: declared.length });
      });
      await this.#awaitDefinitions(stage.filter(({ id }) => groupKind(id) === CRD));
      if (this.run.options.dryRun) this.#unborn.push(...stage.filter((one) => this.#actionOn(one) === 'created'));
    }
  }

  async apply(one: Planned): Promise<Applied> {
    const { resource, obstacle, manifest } = one;
    if (obstacle !== undefined || !resource) return failed(obstacle ?? 'its kind is not served');
    const definition = this.#definitions.get(groupKindOf(manifest));
    const isServed = this.discovery.find(manifest) !== undefined;
    if (!isServed && definition?.action === 'failed') return failed('it was not applied, since its CRD failed');

    const application = new Application(this.run, one, resource, this.#autoscalers, this.plan);
    const mayMeetOldSchema = ({ error }: Applied): boolean =>
      definition?.hasNewSpec === true && hasStatus(error, 400, 404, 422, 500) && !isFromAdmission(error);
    let outcome = await application.carryOut();
    if (this.run.options.dryRun) {
      const isForeseen = mayMeetOldSchema(outcome) || this.#lacksUnborn(one, outcome);
      return isForeseen ? { action: one.live ? 'configured' : 'created' } : outcome;
    }
    for (const delay of SCHEMA_DELAYS_MS) {
      if (!mayMeetOldSchema(outcome)) break;
      await pause(delay);
      outcome = await application.carryOut();
    }
    return outcome;
  }

  /** Whether the server only misses something that a real run would have created by now, such as the Namespace. */
  #lacksUnborn({ id }: Planned, { error }: Applied): boolean {
    if (!hasStatus(error, 403, 404) || !/(?:not|was) found/.test(error.message)) return false;
    const words = new Set(error.message.split(/[\s"/]+/));
    return this.#unborn.some(({ id: other }) =>
      groupKind(other) === NAMESPACE
        ? other.name === id.namespace
        : words.has(other.name) && error.message.toLowerCase().includes(other.kind.toLowerCase()),
    );
  }

  async #awaitDefinitions(crds: Planned[]): Promise<void> {
    const applied = crds.filter((crd) => this.#actionOn(crd) !== 'failed');
    if (applied.length > 0 && !this.run.options.dryRun) {
      const wait = await attempt(
        awaitDefinitions(
          this.run.client,
          applied.map(({ manifest }) => manifest),
          this.discovery,
        ),
      );
      if (!(wait instanceof ClusterError)) this.discovery = wait.discovery;
      for (const crd of applied) {
        const failure = wait instanceof ClusterError ? wait.message : wait.failures.get(crd.id.name);
        if (failure) this.outcomes.set(crd, failed(failure));
      }
    }
    for (const crd of crds) this.#definitions.set(kindDefinedBy(crd.manifest), this.outcomes.get(crd));
  }

  #actionOn(one: Planned): Action {
    return this.outcomes.get(one)?.action ?? 'failed';
  }
}
