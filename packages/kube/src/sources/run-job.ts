// Starts the process of one sync, and lets it write for no longer than this replica leads.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { Term } from '../reconcile/election.js';
import type { AttemptResult } from './attempt-result.js';
import type { JobMessage, SyncJob } from './job.js';

const HEAP_MEGABYTES = 384;
const TIME_LIMIT_MS = 600_000;
const HEARTBEAT_MS = 250;
/** How long a sync that is asked to stop has to free its Lease. */
const STOP_LIMIT_MS = 4000;

/** `signal` stops the sync in good order, and the end of the term kills it. */
export async function runJob(program: URL, job: SyncJob, term: Term, signal: AbortSignal): Promise<AttemptResult> {
  const child = fork(program, {
    execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`, '--max-semi-space-size=8'],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const kill = (): boolean => child.kill('SIGKILL');
  // The callback drops the error of a process that has just ended.
  const send = (message: Partial<JobMessage>): boolean =>
    child.send({ ...message, leadsUntil: Date.now() + term.remainingMs() }, () => {});
  const deadline = performance.now() + TIME_LIMIT_MS;
  let killAt = deadline + STOP_LIMIT_MS;
  const heartbeat = setInterval(() => {
    const now = performance.now();
    if (signal.aborted) killAt = Math.min(killAt, now + STOP_LIMIT_MS);
    if (now > killAt) kill();
    else send({ stop: signal.aborted || now > deadline });
  }, HEARTBEAT_MS);
  let result: AttemptResult | undefined;
  let ranOutOfMemory = false;
  child.on('message', (answer: AttemptResult) => {
    result = answer;
  });
  child.stderr?.on('data', (chunk: Buffer) => {
    ranOutOfMemory ||= chunk.includes('out of memory');
  });
  term.signal.addEventListener('abort', kill);
  try {
    send({ job });
    await once(child, 'close');
  } finally {
    clearInterval(heartbeat);
    term.signal.removeEventListener('abort', kill);
  }

  const failed = (why: string): AttemptResult => ({ reason: 'SyncFailed', message: `the sync ${why}` });
  if (performance.now() > deadline) return failed(`took longer than the limit of ${TIME_LIMIT_MS / 1000} s`);
  if (ranOutOfMemory) return failed(`needs more than the limit of ${HEAP_MEGABYTES} MiB of memory; split the source`);
  return result ?? failed(`ended early, with ${child.signalCode ?? `status ${child.exitCode}`}`);
}
