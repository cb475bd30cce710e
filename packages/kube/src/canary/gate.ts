// `keelguard canary`: one trial, with no write.

import type { WatchSelectors } from '@keelguard/core/labels/watch';
import { dnsSubdomainProblem } from '@keelguard/core/object/names';
import { show } from '@keelguard/core/object/show';
import { UserError } from '@keelguard/core/object/user-error';
import { type Painter, printable, printableJson } from '@keelguard/core/report/terminal';
import type { Client } from '../client/client.js';
import { ClusterError } from '../client/errors.js';
import { pause } from '../client/waiting.js';
import { deploymentRecord, readDeployment } from './records.js';
import { EVENTS_LOST, Trial } from './trial.js';
import { type CanaryVerdict, failure } from './verdict.js';

/** How long after the period the cluster may take to become readable again. */
const PATIENCE_MS = 20_000;
const MAX_GAPS = 3;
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

/** @throws UserError if there is no such Deployment, it is paused, the cluster cannot be read at the start or at the end, or it keeps losing events */
export async function gateCanary(client: Client, options: GateOptions): Promise<GateResult> {
  const { deployment, namespace = client.namespace } = options;
  const problem = dnsSubdomainProblem(deployment);
  if (problem) throw new UserError(`the Deployment's name ${show(deployment)} ${problem}`);
  const object = await readDeployment(client, namespace, deployment);
  if (!object) throw new UserError(`the namespace ${namespace} has no Deployment named ${deployment}`);
  const first = deploymentRecord(object);

  const trial = new Trial(client, { namespace, candidate: first.candidate, criteria: options });
  try {
    trial.see(first);
    const hindrance = await trial.hindrance();
    if (hindrance) throw new UserError(hindrance.message);
    await sitOut(trial, options);
  } finally {
    trial.stop();
  }
  // To start again would let the pipeline go on with a version that was never judged.
  const verdict =
    trial.verdict ??
    failure('Replaced', `Deployment ${deployment} was deleted, or got another pod template, during the period`);
  return { namespace, deployment, ...verdict };
}

async function sitOut(trial: Trial, { periodMs, onProgress, onWarning }: GateOptions): Promise<void> {
  let hasWarned = false;
  let gaps = 0;
  let end = performance.now() + periodMs;
  let lastInTime = performance.now();
  for (trial.conclude(); !trial.hasEnded; trial.conclude()) {
    if (trial.gaps >= MAX_GAPS)
      throw new ClusterError(
        `there is no verdict, since ${EVENTS_LOST} ${MAX_GAPS} times, and no period was watched whole`,
      );
    if (trial.gaps > gaps) {
      gaps = trial.gaps;
      end = performance.now() + periodMs;
      onWarning(`the period starts again, since ${EVENTS_LOST}`);
    }
    const { lengthMs, elapsedMs = 0, failure } = trial;
    if (lengthMs !== undefined) end = performance.now() + lengthMs - elapsedMs;
    const remainingMs = end - performance.now();
    // An extension that is no longer needed moves the end into the past, which uses up no patience.
    if (remainingMs > 0) lastInTime = performance.now();
    else if (performance.now() - lastInTime > PATIENCE_MS)
      throw new ClusterError(
        `there is no verdict, since the cluster cannot be read: ${failure ?? 'it does not answer'}`,
      );
    if (remainingMs > 0) onProgress(remainingMs);
    if (failure && !hasWarned) onWarning(failure);
    hasWarned = failure !== undefined;
    await pause(TICK_MS);
  }
}

export function formatGateText({ phase, message }: GateResult, paint: Painter): string {
  return `${paint(phase === 'Failed' ? 'red' : 'green', phase)}: ${printable(message)}.\n`;
}

export const formatGateJson: (result: GateResult) => string = printableJson;
