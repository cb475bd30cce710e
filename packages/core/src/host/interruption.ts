// A signal's handler does not run while synchronous code does, so one is held only while there is something to clean up.
import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';

const SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** The one that was added last runs first. */
const cleanUps: (() => void)[] = [];

/** Runs `cleanUp` after `work`, or when a signal or an exit cuts it short. The program then dies of that signal. */
export async function withCleanUp<Result>(cleanUp: () => void, work: () => Promise<Result>): Promise<Result> {
  if (cleanUps.unshift(cleanUp) === 1) {
    listenForSignals(cleanUpAndDie);
    process.on('exit', cleanUpAll);
  }
  try {
    return await work();
  } finally {
    try {
      cleanUp();
    } finally {
      // A signal that waits for its handler would be lost with it.
      await heedSignals();
      cleanUps.splice(cleanUps.indexOf(cleanUp), 1);
      if (cleanUps.length === 0) {
        stopListeningForSignals(cleanUpAndDie);
        process.off('exit', cleanUpAll);
      }
    }
  }
}

/** Lets a signal's handler run. Long synchronous work under `withCleanUp` calls this now and then. */
export async function heedSignals(): Promise<void> {
  // Node reads signals once in a turn of its loop, and this turn may be past that point.
  await setImmediate();
  await setImmediate();
}

function cleanUpAll(): void {
  for (const cleanUp of cleanUps) {
    try {
      cleanUp();
    } catch {
      // The others must still run.
    }
  }
}

function cleanUpAndDie(signal: NodeJS.Signals): never {
  cleanUpAll();
  // Only a death by the signal tells a shell to stop its script as well.
  process.removeAllListeners(signal).kill(process.pid, signal);
  // The first process of a container cannot die of it, and no listener may change the status that stands for it.
  process.removeAllListeners('exit');
  process.exit(128 + constants.signals[signal]);
}

export function listenForSignals(handler: (signal: NodeJS.Signals) => void): void {
  for (const signal of SIGNALS) process.on(signal, handler);
}

export function stopListeningForSignals(handler: (signal: NodeJS.Signals) => void): void {
  for (const signal of SIGNALS) process.off(signal, handler);
}
