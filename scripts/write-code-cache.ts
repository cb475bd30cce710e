// Runs a bundle with the given arguments, and adds the code that V8 compiled on the way to its cache.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cacheOf, runBundle } from '../apps/cli/src/code-cache.js';

const [bundle = '', expectedStatus] = process.argv.splice(2, 2);
const require = createRequire(bundle);
// V8 takes compiled code only under the flags that it was written with, and a run starts with the default ones.
require('node:v8').setFlagsFromString = (): void => {};
const script = runBundle(bundle, require, existsSync(cacheOf(bundle)) ? readFileSync(cacheOf(bundle)) : undefined);

process.on('exit', () => {
  writeFileSync(cacheOf(bundle), script.createCachedData());
  process.exitCode = Number(String(process.exitCode) !== expectedStatus);
});
