// Loaded ahead of the program under trial. As that ends, it tells what the process used.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const USAGE_DESCRIPTOR = 3;

if (isMainThread) process.on('exit', () => writeSync(USAGE_DESCRIPTOR, JSON.stringify(process.resourceUsage())));
