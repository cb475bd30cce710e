// `keelguard canary`: one trial, with no write.
import {
  dnsSubdomainProblem,
  painter,
  printable,
  printableJson,
  show,
  UserError,
  type WatchSelectors,
} from '@keelguard/core/for-kube';
import { type Client, withSignal } from '../client/client.js';
import { attempt, ClusterError } from '../client/errors.js';
import { getObject } from '../client/objects.js';
import { DEPLOYMENTS } from '../client/resource.js';
import { pause, Waiters } from '../client/waiting.js';
import { type DeploymentRecord, deploymentRecord } from './records.js';
import { type CanaryVerdict, failure, Trial } from './trial.js';
import { Workloads } from './workloads.js';

/** How long after the period the cluster may take to become readable again. */
const PATIENCE_MS = 20_000;
const TICK_MS = 200;

export interface GateOptions {
  deployment: string;
  /** Default: the client's. */
  namespace?: string;
  selectors: WatchSelectors;
  periodMs: number;
  onWarning(text: string): void;
  onProgress(remainingMs: number): void;
}

export interface GateResult extends CanaryVerdict {
  namespace: string;
  deployment: string;
}

/** @throws UserError if there is no such Deployment, or the cluster cannot be read at the start or at the end */
export async function gateCanary(client: Client, options: GateOptions): Promise<GateResult> {
  const { deployment, namespace = client.namespace } = options;
  const problem = dnsSubdomainProblem(deployment);
  if (problem) throw new UserError(`the Deployment's name ${show(deployment)} ${problem}`);
  const ended = new AbortController();
  try {
    const verdict = await new Gate(client, { ...options, namespace }, ended.signal).pass();
    return { namespace, deployment, ...verdict };
  } finally {
    ended.abort();
  }
}

class Gate {
  readonly #changes = new Waiters();

  constructor(
    private readonly client: Client,
    private readonly options: Required<GateOptions>,
    private readonly signal: AbortSignal,
  ) {}

  async pass(): Promise<CanaryVerdict> {
    const { client, signal, options } = this;
    const { namespace, deployment, selectors } = options;
    const first = await this.#read(signal);
    if (!first) throw new UserError(`the namespace ${namespace} has no Deployment named ${deployment}`);
    const workloads = new Workloads(client, { namespace, deployment, signal });
    const onProgress = (): void => this.#changes.noteChange();
    workloads.listeners.add({ onProgress });
    const trial = new Trial(workloads, { candidate: first.candidate, selectors, since: 0, onEnd: onProgress });
    trial.see(first);

    await this.#changes.until(() => trial.hasEnded || trial.hasLooked || workloads.failure !== undefined, [signal]);
    if (!trial.hasEnded && !trial.hasLooked) throw new ClusterError(workloads.failure);
    const end = performance.now() + options.periodMs;
    await this.#sitOut(trial, workloads, end);
    await this.#conclude(trial, workloads, end);
    // To start again would let the pipeline go on with a version that was never judged.
    return (
      trial.verdict ??
      failure('Replaced', `Deployment ${deployment} was deleted, or got another pod template, during the period`)
    );
  }

  async #sitOut(trial: Trial, workloads: Workloads, end: number): Promise<void> {
    const { onProgress, onWarning } = this.options;
    let hasWarned = false;
    while (!trial.hasEnded && performance.now() < end) {
      onProgress(end - performance.now());
      if (workloads.failure && !hasWarned) onWarning(workloads.failure);
      hasWarned = workloads.failure !== undefined;
      await pause(Math.min(end - performance.now(), TICK_MS));
    }
  }

  async #conclude(trial: Trial, workloads: Workloads, end: number): Promise<void> {
    const patience = AbortSignal.timeout(PATIENCE_MS);
    let cause = 'it does not answer';
    while (!trial.hasEnded) {
      if (patience.aborted)
        throw new ClusterError(`there is no verdict, since the cluster cannot be read: ${workloads.failure ?? cause}`);
      const deployment = await attempt(this.#read(patience));
      if (deployment instanceof ClusterError) cause = patience.aborted ? cause : deployment.message;
      else if (deployment) trial.conclude(deployment, end);
      if (!trial.hasEnded) await pause(TICK_MS);
    }
  }

  async #read(signal: AbortSignal): Promise<DeploymentRecord | undefined> {
    const { namespace, deployment: name } = this.options;
    const object = await getObject(withSignal(this.client, signal), { resource: DEPLOYMENTS, namespace, name });
    return object && deploymentRecord(object);
  }
}

export function formatGateText({ phase, message }: GateResult, { colour }: { colour: boolean }): string {
  const paint = painter(colour);
  return `${paint(phase === 'Failed' ? 'red' : 'green', phase)}: ${printable(message)}.\n`;
}

export const formatGateJson: (result: GateResult) => string = printableJson;
