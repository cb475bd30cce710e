// Loaded ahead of the program under trial. As that ends, it tells what the process used.
import { existsSync, readFileSync, writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const USAGE_DESCRIPTOR = 3;
const STATUS = '/proc/self/status';

function tellUsage() {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  // On Linux, maxRSS starts at the size of the parent.
  const kibibytes = existsSync(STATUS) ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))?.[1]) : maxRSS;
  const usage = { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: (kibibytes * 1024) / 1e6 };
  writeSync(USAGE_DESCRIPTOR, JSON.stringify(usage));
}

if (isMainThread) process.on('exit', tellUsage);
