#!/usr/bin/env node
import { EXIT_CANNOT, type Io, tell } from './io.js';
import { run } from './program.js';

const io: Io = {
  get cwd() {
    return process.cwd();
  },
  env: process.env,
  // Opening stdin costs time, and can leave a shared pipe non-blocking, so it waits until it is read.
  stdin: {
    [Symbol.asyncIterator]: () => process.stdin[Symbol.asyncIterator](),
    get isTTY() {
      return process.stdin.isTTY;
    },
  },
  stdout: process.stdout,
  stderr: process.stderr,
  now: () => new Date(),
  catchInterruption() {
    const controller = new AbortController();
    for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => controller.abort());
    return controller.signal;
  },
  setExitStatus(status) {
    process.exitCode ||= status;
  },
};

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early, and the verdict still stands.
  if (error.code === 'EPIPE') return;
  tell(io, `cannot write the output: ${error.message}`);
  process.exitCode = EXIT_CANNOT;
});
process.stderr.on('error', () => {});

await run(process.argv.slice(2), io);
// A plugin may have left a timer running.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
setImmediate(() => process.exit());
