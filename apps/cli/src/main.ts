import { compileSparingly, isThreadOfCheck, StandardStream, serveCheck } from '@keelguard/core/host';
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
  stdout: new StandardStream('stdout', (reason) => {
    tell(io, `cannot write the output: ${reason}`);
    process.exitCode = EXIT_CANNOT;
  }),
  stderr: new StandardStream('stderr'),
  now: () => new Date(),
  threadProgram: process.argv[1],
  compileSparingly,
  setExitStatus(status) {
    process.exitCode ||= status;
  },
};

const args = process.argv.slice(2);
if (isThreadOfCheck(args)) void serveCheck();
// The timer fires only if something keeps the program alive, such as one that a plugin has left running.
else void run(args, io).then(() => setTimeout(exitOnceFlushed).unref());

async function exitOnceFlushed(): Promise<void> {
  const unflushed = [process.stdout, process.stderr].filter((stream) => stream.writableLength > 0);
  await Promise.all(unflushed.map((stream) => new Promise((done) => stream.write('', done))));
  setImmediate(() => process.exit());
}
