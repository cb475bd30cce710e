import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readArchive } from '@keelguard/core/host/archive';
import { Downloads } from '@keelguard/core/host/download/downloads';
import { routeOf } from '@keelguard/core/host/remote/routes';
import { onTestFinished } from 'vitest';
import { remoteEnvironment } from './remote.js';

export const chartAt = (version, name = 'web') => ({
  'Chart.yaml': `apiVersion: v2\nname: ${name}\nversion: ${version}\n`,
  mark: `${name} ${version}`,
});

export const basic = (login) => `Basic ${Buffer.from(login).toString('base64')}`;

/** Someone with a home and a cache. A download gives its version and the text of its file `mark`, or the lack. */
export function newUser({ path = undefined, mirrors = {}, root = '.', env: more = {}, limits = undefined } = {}) {
  const env = { ...remoteEnvironment(path), ...more };
  const newRun = () => {
    const downloads = new Downloads({ cwd: env.HOME, env, allowRemote: true, limits });
    return async (remote) => {
      const result = await downloads.get(routeOf(remote, new Map(Object.entries(mirrors)), root));
      if (!('bytes' in result)) return result;
      const mark = readArchive(result.bytes).find(({ name }) => name.endsWith('mark'));
      return { version: result.version, isPinned: result.isPinned, mark: mark?.data.toString() };
    };
  };
  return {
    env,
    newRun,
    get: (remote) => newRun()(remote),
    helm: (...args) => promisify(execFile)('helm', args, { env }),
  };
}

/** The text of each file, by its path. */
export function filesUnder(folder) {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), 'latin1')]));
}

/** Gives the URL. */
export async function serveTls({ certificate, key }, handle, options = {}) {
  const server = createServer({ cert: certificate, key, ...options }, handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `https://127.0.0.1:${server.address().port}`;
}
