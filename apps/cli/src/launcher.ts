#!/usr/bin/env node
// Starts main.ts. A check of files takes the short way, if the build has compiled one for this Node.
// It is built as CommonJS.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheOf, runBundle } from './code-cache.js';

const bundle = join(__dirname, 'check.js');
const needsNoCluster = process.argv[2] === 'check' && !process.argv.includes('--cluster');

if (needsNoCluster && existsSync(cacheOf(bundle))) runBundle(bundle, require, readFileSync(cacheOf(bundle)));
else {
  // From 22.1 on, Node can keep a cache of its own.
  require('node:module').enableCompileCache?.();
  const program = './main.mjs';
  void import(program);
}
