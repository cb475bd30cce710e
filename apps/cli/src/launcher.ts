#!/usr/bin/env node
// Starts main.ts. A check of files and a sync take the short way, if the build has compiled one for this Node.
// It is built as CommonJS.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheOf, runBundle } from './code-cache.js';

const command = process.argv[2];
const bundle = join(__dirname, `${command}.js`);
const isQuick = command === 'sync' || (command === 'check' && !process.argv.includes('--cluster'));
const hasBundle = isQuick && !process.argv.includes('--allow-remote');

if (hasBundle && existsSync(cacheOf(bundle))) runBundle(bundle, require, readFileSync(cacheOf(bundle)));
else {
  // From 22.1 on, Node can keep a cache of its own.
  require('node:module').enableCompileCache?.();
  const program = './main.mjs';
  void import(program);
}
