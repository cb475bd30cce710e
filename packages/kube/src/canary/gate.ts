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
import { pause } from '../client/waiting.js';
import { type DeploymentRecord, deploymentRecord, readDeployment } from './records.js';
import { type CanaryVerdict, failure, Trial } from './trial.js';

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

/** @throws UserError if there is no such Deployment, it is paused, or the cluster cannot be read at the start or at the end */
export async function gateCanary(client: Client, options: GateOptions): Promise<GateResult> {
  const { deployment, namespace = client.namespace } = options;
  const problem = dnsSubdomainProblem(deployment);
  if (problem) throw new UserError(`the Deployment's name ${show(deployment)} ${problem}`);
  const read = async (reader: Client): Promise<DeploymentRecord | undefined> => {
    const object = await readDeployment(reader, namespace, deployment);
    return object && deploymentRecord(object);
  };
  const first = await read(client);
  if (!first) throw new UserError(`the namespace ${namespace} has no Deployment named ${deployment}`);

  const trial = new Trial(client, { namespace, candidate: first.candidate, selectors: options.selectors });
  try {
    trial.see(first);
    const hindrance = await trial.hindrance();
    if (hindrance) throw new UserError(hindrance.message);
    const end = performance.now() + options.periodMs;
    await sitOut(trial, end, options);
    await conclude(trial, end, (signal) => read(withSignal(client, signal)));
  } finally {
    trial.stop();
  }
  // To start again would let the pipeline go on with a version that was never judged.
  const verdict =
    trial.verdict ??
    failure('Replaced', `Deployment ${deployment} was deleted, or got another pod template, during the period`);
  return { namespace, deployment, ...verdict };
}

async function sitOut(trial: Trial, end: number, { onProgress, onWarning }: GateOptions): Promise<void> {
  let hasWarned = false;
  while (!trial.hasEnded && performance.now() < end) {
    onProgress(end - performance.now());
    if (trial.failure && !hasWarned) onWarning(trial.failure);
    hasWarned = trial.failure !== undefined;
    await pause(Math.min(end - performance.now(), TICK_MS));
  }
}

async function conclude(
  trial: Trial,
  end: number,
  read: (signal: AbortSignal) => Promise<DeploymentRecord | undefined>,
): Promise<void> {
  const patience = AbortSignal.timeout(PATIENCE_MS);
  let cause = 'it does not answer';
  while (!trial.hasEnded) {
    if (patience.aborted)
      throw new ClusterError(`there is no verdict, since the cluster cannot be read: ${trial.failure ?? cause}`);
    const deployment = await attempt(read(patience));
    if (deployment instanceof ClusterError) cause = patience.aborted ? cause : deployment.message;
    else if (deployment) trial.conclude(deployment, end);
    if (!trial.hasEnded) await pause(TICK_MS);
  }
}

export function formatGateText({ phase, message }: GateResult, { colour }: { colour: boolean }): string {
  const paint = painter(colour);
  return `${paint(phase === 'Failed' ? 'red' : 'green', phase)}: ${printable(message)}.\n`;
}

export const formatGateJson: (result: GateResult) => string = printableJson;
