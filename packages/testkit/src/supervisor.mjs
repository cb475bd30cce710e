// Parent of the control plane's processes. Its standard input closes however its own parent ends, SIGKILL included,
// so nothing is ever left running. Each line of it is a command to start, in JSON.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';

const folder = process.argv[2] ?? '';
const LOG_TAIL = 2000;
let stopping = false;

/** @type {{ child: import('node:child_process').ChildProcess, ended: Promise<unknown> }[]} */
const children = [];

/**
 * @param {[string, ...string[]]} command
 * @returns {void}
 */
function start([program, ...args]) {
  const logFile = join(folder, `${basename(program)}.log`);
  const log = openSync(logFile, 'w');
  const child = spawn(program, args, { cwd: folder, stdio: ['ignore', log, log] });
  const ended = once(child, 'exit').catch((error) => [error.message]);
  ended.then(([cause]) => {
    if (!stopping) stop(`${program} ended (${cause}):\n${readFileSync(logFile, 'utf8').slice(-LOG_TAIL)}`);
  });
  children.push({ child, ended });
}

/**
 * @param {string} [complaint]
 * @returns {Promise<void>}
 */
async function stop(complaint) {
  if (stopping) return;
  stopping = true;
  // The data is thrown away, so a graceful shutdown would only cost time.
  for (const { child } of children) child.kill('SIGKILL');
  await Promise.all(children.map(({ ended }) => ended));
  rmSync(folder, { recursive: true, force: true });
  if (complaint) process.stderr.write(complaint);
  process.exit(complaint ? 1 : 0);
}

createInterface(process.stdin)
  .on('line', (line) => stopping || start(JSON.parse(line)))
  .on('close', () => stop());
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop());
