// Runs the bundled CLI with the given arguments, and keeps the code that V8 compiled on the way.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { cacheOf, runBundle } from '../apps/cli/src/code-cache.js';
import { root } from './steps.mjs';

const bundle = join(root, 'dist/check.js');
const require = createRequire(bundle);
// V8 takes compiled code only under the flags that it was written with, and a run starts with the default ones.
require('node:v8').setFlagsFromString = (): void => {};
const script = runBundle(bundle, require);

process.on('exit', (status) => {
  writeFileSync(cacheOf(bundle), script.createCachedData());
  // The samples have errors, so that the code which reports them is compiled too.
  if (status === 1) process.exitCode = 0;
});
