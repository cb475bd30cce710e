// Usage: npm run bench [-- check [FOLDER] | sync | webhook | controller | limits [NAME]]
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { findPrograms, writeTemporaryTree } from '../../packages/testkit/src/index.js';
import { benchLimits } from '../limits/index.js';
import { benchCheck } from './check.js';
import { benchController } from './controller.js';
import { benchSync } from './sync.js';
import { ROUNDS } from './timing.js';
import { benchWebhook } from './webhook.js';

const [chosen, folder] = process.argv.slice(2);
if (chosen !== undefined && !['check', 'sync', 'webhook', 'controller', 'limits'].includes(chosen)) {
  console.error('Usage: npm run bench [-- check [FOLDER] | sync | webhook | controller | limits [NAME]]');
  process.exit(2);
}

const programs = await findPrograms();
const scratch = writeTemporaryTree();
try {
  console.log(`Median of ${ROUNDS} rounds, ${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`);
  const skips = (name: string): boolean => chosen !== undefined && chosen !== name;
  const results = [
    skips('check') || benchCheck(programs, scratch, folder && resolve(process.env.INIT_CWD ?? '.', folder)),
    skips('sync') || (await benchSync(programs, scratch)),
    skips('webhook') || (await benchWebhook(programs)),
    skips('controller') || (await benchController(programs)),
    skips('limits') || (await benchLimits(programs, folder)),
  ];
  process.exitCode = results.every(Boolean) ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
