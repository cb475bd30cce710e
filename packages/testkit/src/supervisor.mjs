// Parent of the control plane's processes. Its standard input closes however its own parent ends, SIGKILL included,
// so nothing is ever left running. Each line of it is a command to start, in JSON. It first ends an earlier run of that program.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';

const folder = process.argv[2] ?? '';
const LOG_TAIL = 2000;
let stopping = false;

/** @type {Map<string, { child: import('node:child_process').ChildProcess, ended: Promise<unknown> }>} */
const children = new Map();

/**
 * @param {[string, ...string[]]} command
 * @returns {Promise<void>}
 */
async function start([program, ...args]) {
  const earlier = children.get(program);
  children.delete(program);
  earlier?.child.kill('SIGKILL');
  await earlier?.ended;
  if (stopping) return;
  const logFile = join(folder, `${basename(program)}.log`);
  const log = openSync(logFile, 'w');
  const child = spawn(program, args, { cwd: folder, stdio: ['ignore', log, log] });
  const ended = once(child, 'exit').catch((error) => [error.message]);
  ended.then(([cause]) => {
    if (!stopping && children.get(program)?.child === child)
      stop(`${program} ended (${cause}):\n${readFileSync(logFile, 'utf8').slice(-LOG_TAIL)}`);
  });
  children.set(program, { child, ended });
}

/**
 * @param {string} [complaint]
 * @returns {Promise<void>}
 */
async function stop(complaint) {
  if (stopping) return;
  stopping = true;
  // The data is thrown away, so a graceful shutdown would only cost time.
  for (const { child } of children.values()) child.kill('SIGKILL');
  await Promise.all([...children.values()].map(({ ended }) => ended));
  rmSync(folder, { recursive: true, force: true });
  if (complaint) process.stderr.write(complaint);
  process.exit(complaint ? 1 : 0);
}

createInterface(process.stdin)
  .on('line', (line) => start(JSON.parse(line)))
  .on('close', () => stop());
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop());
