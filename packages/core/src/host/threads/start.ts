import { availableParallelism } from 'node:os';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { Briefing, StartThreads, Thread } from '../../engine/threads/messages.js';
import { MIB } from '../../manifest/limits.js';
import { UserError } from '../../user-error.js';
import { show } from '../../wording/show.js';
import type { ConfigFiles } from '../config-files.js';
import { compileFor } from '../tuning.js';
import { fromWire } from './wire.js';

/** Each thread must compile the rules anew, which less input does not repay. */
const CHARACTERS_PER_THREAD = 5 * MIB;
/** With more, the part that only the check itself can do takes most of the time. */
const MAX_DEFAULT_THREADS = 4;
const MAX_THREADS = 16;
/** A thread keeps nothing, so collecting often costs it little. */
const YOUNG_MEGABYTES = 12;

export const THREAD_ARGUMENT = '--as-thread';

export interface ThreadOptions {
  /** The path of a program that calls `serveCheck` in a thread. */
  program: string;
  /** With the check's own. Default: by the cores and the size of the input. */
  count?: number;
}

export interface ThreadData {
  briefing: Briefing;
  configFiles: ConfigFiles;
  port: MessagePort;
}

/** @throws UserError */
export function parseThreadCount(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_THREADS) return Number(text);
  throw new UserError(`expected a whole number from 1 to ${MAX_THREADS}, but found ${show(text)}`);
}

export function threadsFor(
  characters: number,
  configFiles: ConfigFiles,
  { program, count = defaultCount(characters) }: ThreadOptions,
): StartThreads {
  // A policy's question holds the object, and a plugin may keep state.
  const isShared = count > 1 && configFiles.policies.length + configFiles.plugins.length === 0;
  return (briefing) => {
    if (isShared && briefing)
      return Array.from({ length: count - 1 }, () => startThread(program, briefing, configFiles) ?? []).flat();
    compileFor(characters);
    return [];
  };
}

function defaultCount(characters: number): number {
  const worthwhile = 1 + Math.floor(characters / CHARACTERS_PER_THREAD);
  return worthwhile > 1 ? Math.min(worthwhile, availableParallelism(), MAX_DEFAULT_THREADS) : 1;
}

/** Undefined where the system, or Node's permission model, allows no more. */
function startThread(program: string, briefing: Briefing, configFiles: ConfigFiles): Thread | undefined {
  const { port1: ours, port2: port } = new MessageChannel();
  const workerData: ThreadData = { briefing, configFiles, port };
  try {
    const worker = new Worker(program, {
      argv: ['check', THREAD_ARGUMENT],
      workerData,
      transferList: [port],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MEGABYTES },
      stdout: true,
      stderr: true,
    });
    // What it leaves undone the check does itself, and so meets the same fault if that is in the input.
    worker.on('error', () => {}).unref();
    return {
      send: (pieces) => ours.postMessage(pieces),
      receive: () => fromWire(receiveMessageOnPort(ours)?.message),
      stop() {
        ours.close();
        void worker.terminate();
      },
    };
  } catch {
    return undefined;
  }
}
