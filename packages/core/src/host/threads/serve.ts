// What a thread does, once it has loaded the program.

import { isMainThread, workerData } from 'node:worker_threads';
import { hasMetRuntimeLimit } from '../../object/runtime-limit.js';
import { examinerOfPieces } from '../../workflows/check/threads/examiner.js';
import type { Piece } from '../../workflows/check/threads/messages.js';
import { openConfig } from '../load-config.js';
import { compileQuickly } from '../tuning.js';
import { THREAD_ARGUMENT, type ThreadData } from './start.js';
import { toWire } from './wire.js';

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
