import { EXIT_CANNOT, type Io, tell } from './io.js';
import { ProcessExit } from './process-exit.js';
import { run } from './program.js';
import { StandardStream } from './standard-stream.js';
import { isThreadOfCheck, serveCheck } from './threads/serve.js';

const exit = new ProcessExit((message) => tell(io, message));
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
    exit.setStatus(EXIT_CANNOT);
  }),
  stderr: new StandardStream('stderr'),
  now: () => new Date(),
  program: process.argv[1],
  setExitStatus: exit.setStatus,
};

const args = process.argv.slice(2);
if (isThreadOfCheck(args)) void serveCheck();
else void exit.after(() => run(args, io));
