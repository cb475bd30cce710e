// `keelguard canary`: one analysis, with no write.

import type { WatchSelectors } from '@keelguard/core/labels/watch';
import { dnsSubdomainProblem } from '@keelguard/core/object/names';
import { show } from '@keelguard/core/object/show';
import { UserError } from '@keelguard/core/object/user-error';
import { type Painter, printable, printableJson } from '@keelguard/core/report/terminal';
import type { Client } from '../client/client.js';
import { ClusterError } from '../client/errors.js';
import { pause } from '../client/waiting.js';
import { Analysis, EVENTS_LOST } from './analysis.js';
import { deploymentRecord, readDeployment } from './records.js';
import { type CanaryVerdict, failure } from './verdict.js';

/** How long after the period the cluster may take to become readable again. */
const GRACE_MS = 20_000;
const MAX_GAPS = 3;
const TICK_MS = 200;

export interface GateOptions {
  deployment: string;
  /** Default: the client's namespace. */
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

  const analysis = new Analysis(client, { namespace, candidate: first.candidate, criteria: options });
  try {
    analysis.see(first);
    const obstacle = await analysis.obstacle();
    if (obstacle) throw new UserError(obstacle.message);
    await awaitEnd(analysis, options);
  } finally {
    analysis.stop();
  }
  // To start again would let the pipeline go on with a version that was never judged.
  const verdict =
    analysis.verdict ??
    failure('Replaced', `Deployment ${deployment} was deleted, or got another pod template, during the period`);
  return { namespace, deployment, ...verdict };
}

async function awaitEnd(analysis: Analysis, { periodMs, onProgress, onWarning }: GateOptions): Promise<void> {
  let hasWarned = false;
  let gaps = 0;
  let end = performance.now() + periodMs;
  let lastInTime = performance.now();
  for (analysis.conclude(); !analysis.hasEnded; analysis.conclude()) {
    if (analysis.gaps >= MAX_GAPS)
      throw new ClusterError(
        `there is no verdict, since ${EVENTS_LOST} ${MAX_GAPS} times, and no period was watched whole`,
      );
    if (analysis.gaps > gaps) {
      gaps = analysis.gaps;
      end = performance.now() + periodMs;
      onWarning(`the period starts again, since ${EVENTS_LOST}`);
    }
    const { lengthMs, elapsedMs = 0, failure } = analysis;
    if (lengthMs !== undefined) end = performance.now() + lengthMs - elapsedMs;
    const remainingMs = end - performance.now();
    // An extension that is no longer needed moves the end into the past, so the grace counts from the last tick in time.
    if (remainingMs > 0) lastInTime = performance.now();
    else if (performance.now() - lastInTime > GRACE_MS)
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
