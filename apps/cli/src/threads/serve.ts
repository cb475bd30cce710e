// What a thread does, once it has loaded the program.

import { isMainThread, workerData } from 'node:worker_threads';
import { openConfig } from '@keelguard/core/host/config/load';
import { hasMetRuntimeLimit } from '@keelguard/core/object/runtime-limit';
import type { Chunk } from '@keelguard/core/workflows/check/thread-messages';
import { toWire } from '@keelguard/core/workflows/check/thread-wire';
import { chunkChecker } from '@keelguard/core/workflows/check/thread-work';
import { compileQuickly } from '../v8-flags.js';
import { THREAD_ARGUMENT, type ThreadData } from './start.js';

export function isThreadOfCheck(args: readonly string[]): boolean {
  // The argument comes first, so that a small check does not load Node's module for threads.
  return args.at(-1) === THREAD_ARGUMENT && !isMainThread;
}

export async function serveCheck(): Promise<void> {
  const { settings, configFiles, port }: ThreadData = workerData;
  // Not before now, so that this thread too has started from compiled code.
  compileQuickly();
  const checkAll = chunkChecker(settings, (await openConfig(configFiles)).config);
  port.on('message', (chunks: Chunk[]) => {
    const answer = checkAll(chunks);
    // For good, since such a result may be kept, as that of compiling a rule is.
    port.postMessage(toWire(hasMetRuntimeLimit() ? [] : answer));
  });
}
