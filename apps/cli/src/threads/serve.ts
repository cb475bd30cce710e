// What a thread does, once it has loaded the program.

import { isMainThread, workerData } from 'node:worker_threads';
import { openConfig } from '@keelguard/core/host/config/load';
import { hasMetRuntimeLimit } from '@keelguard/core/object/runtime-limit';
import { examinerOfPieces } from '@keelguard/core/workflows/check/threads/examiner';
import type { Piece } from '@keelguard/core/workflows/check/threads/messages';
import { toWire } from '@keelguard/core/workflows/check/threads/wire';
import { compileQuickly } from '../v8-flags.js';
import { THREAD_ARGUMENT, type ThreadData } from './start.js';

export function isThreadOfCheck(args: readonly string[]): boolean {
  // The argument comes first, so that a small check does not load Node's module for threads.
  return args.at(-1) === THREAD_ARGUMENT && !isMainThread;
}

export async function serveCheck(): Promise<void> {
  const { briefing, configFiles, port }: ThreadData = workerData;
  // Not before now, so that this thread too has started from compiled code.
  compileQuickly();
  const examineAll = examinerOfPieces(briefing, (await openConfig(configFiles)).config);
  port.on('message', (pieces: Piece[]) => {
    const answer = examineAll(pieces);
    // For good, since such a result may be kept, as that of compiling a rule is.
    port.postMessage(toWire(hasMetRuntimeLimit() ? [] : answer));
  });
}
