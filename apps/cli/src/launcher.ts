#!/usr/bin/env node
// Starts main.ts. A check of files takes the short way, if the build has compiled one for this Node.
import { cacheOf, runBundle } from './code-cache.js';

const fs = process.getBuiltinModule('node:fs');
const modules = process.getBuiltinModule('node:module');
const require = modules.createRequire(import.meta.url);
const bundle = require.resolve('./check.cjs');
const needsNoCluster = process.argv[2] === 'check' && !process.argv.includes('--cluster');

if (needsNoCluster && fs.existsSync(cacheOf(bundle))) runBundle(bundle, require, fs.readFileSync(cacheOf(bundle)));
else {
  // From 22.1 on, Node can keep a cache of its own.
  (modules as { enableCompileCache?(): void }).enableCompileCache?.();
  await import('./main.js');
}
