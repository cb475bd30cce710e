// The program of a thread that helps a check.
import { workerData } from 'node:worker_threads';
import { examinerOfPieces } from '../../engine/threads/examiner.js';
import type { Piece } from '../../engine/threads/messages.js';
import { openConfig } from '../load-config.js';
import type { ThreadData } from './start.js';

const { briefing, configFiles, port }: ThreadData = workerData;

void openConfig(configFiles).then(({ config }) => {
  const examineAll = examinerOfPieces(briefing, config);
  port.on('message', (pieces: Piece[]) => port.postMessage(examineAll(pieces)));
});
