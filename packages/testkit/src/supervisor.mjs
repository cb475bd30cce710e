// Parent of the control plane's processes. Its standard input closes however its own parent ends, SIGKILL included,
// so nothing is ever left running.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';

/** @type {{ folder: string, commands: [string, ...string[]][] }} */
const { folder, commands } = JSON.parse(process.argv[2] ?? '');
const LOG_TAIL = 2000;
let stopping = false;

const children = commands.map(([program, ...args]) => {
  const logFile = join(folder, `${basename(program)}.log`);
  const log = openSync(logFile, 'w');
  const child = spawn(program, args, { cwd: folder, stdio: ['ignore', log, log] });
  const ended = once(child, 'exit').catch((error) => [error.message]);
  ended.then(([cause]) => {
    if (!stopping) stop(`${program} ended (${cause}):\n${readFileSync(logFile, 'utf8').slice(-LOG_TAIL)}`);
  });
  return { child, ended };
});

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

process.stdin.on('close', () => stop()).resume();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop());
