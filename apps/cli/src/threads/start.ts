import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { ConfigFiles } from '@keelguard/core/host/config/files';
import type { StartThreads, Thread, ThreadSettings } from '@keelguard/core/workflows/check/thread-messages';
import { fromWire } from '@keelguard/core/workflows/check/thread-wire';
import { compileFor } from '../v8-flags.js';
import { threadCount } from './count.js';

/** A thread keeps nothing, so collecting often costs it little. */
const YOUNG_MEGABYTES = 12;
/** Node keeps a part of this back, so what would overflow the main thread's stack overflows this one too. */
const STACK_MEGABYTES = 1;

export const THREAD_ARGUMENT = '--as-thread';

export interface ThreadOptions {
  /** The path of a program that calls `serveCheck` in a thread. */
  program: string;
  /** How many threads, the main one included. Default: by the cores and the size of the input. */
  count?: number;
}

export interface ThreadData {
  settings: ThreadSettings;
  configFiles: ConfigFiles;
  port: MessagePort;
}

export function threadsFor(
  characters: number,
  configFiles: ConfigFiles,
  { program, count: asked }: ThreadOptions,
): StartThreads {
  const count = threadCount(characters, asked);
  // A policy's question holds the object, and a plugin may keep state.
  const isShared = count > 1 && configFiles.policies.length + configFiles.plugins.length === 0;
  return (settings) => {
    if (isShared && settings)
      return Array.from({ length: count - 1 }, () => startThread(program, settings, configFiles) ?? []).flat();
    compileFor(characters);
    return [];
  };
}

/** Undefined where the system, or Node's permission model, allows no more. */
function startThread(program: string, settings: ThreadSettings, configFiles: ConfigFiles): Thread | undefined {
  const { port1: ours, port2: port } = new MessageChannel();
  const workerData: ThreadData = { settings, configFiles, port };
  try {
    const worker = new Worker(program, {
      argv: ['check', THREAD_ARGUMENT],
      workerData,
      transferList: [port],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MEGABYTES, stackSizeMb: STACK_MEGABYTES },
      stdout: true,
      stderr: true,
    });
    // What it leaves undone the check does itself, and so meets the same fault if that is in the input.
    worker.on('error', () => {}).unref();
    return {
      send: (chunks) => ours.postMessage(chunks),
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
