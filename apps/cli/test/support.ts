import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { run } from '../src/program.js';

export const root = fileURLToPath(new URL('../../..', import.meta.url));

export async function keelguard(args, { cwd = root, input = '', terminal = false, env = {} } = {}) {
  const result = { status: 0, stdout: '', stderr: '' };
  const output = (name) => ({
    isTTY: terminal,
    write(text) {
      result[name] += text;
    },
  });
  await run(args, {
    cwd,
    env,
    stdin: Object.assign(Readable.from([Buffer.from(input)]), { isTTY: terminal }),
    stdout: output('stdout'),
    stderr: output('stderr'),
    now: () => new Date('2027-01-15'),
    setExitStatus(status) {
      result.status = status;
    },
  });
  return result;
}

export const manifest = (kind, name, rest = '', apiVersion = 'v1') =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n${rest}`;
