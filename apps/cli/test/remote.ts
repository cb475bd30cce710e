import { execFileSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { LOOPBACK_ONLY, Repository, startFileServer, startGitServer } from '@keelguard/testkit';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { onTestFinished } from 'vitest';
import { PATH } from './renderers.js';

/** For a run that may download: with the renderers and git, a new home and cache, and no way off this machine. */
export function remoteEnvironment(path = PATH) {
  const HOME = scratchFolder();
  return {
    ...LOOPBACK_ONLY,
    HOME,
    KEELGUARD_CACHE: join(HOME, 'downloads'),
    PATH: [path, process.env.PATH].join(delimiter),
  };
}

/** Serves the files from `folder` until the test ends. */
export async function serveFiles(files, intercept?) {
  const folder = scratchFolder(files);
  const server = await startFileServer(folder, intercept);
  onTestFinished(server.stop);
  return { ...server, folder };
}

/** A Helm repository. Each chart is given by its files, and `publish` adds one. */
export async function serveCharts(charts, intercept?) {
  const server = await serveFiles({}, intercept);
  const env = remoteEnvironment();
  const publish = (files) => {
    execFileSync('helm', ['package', scratchFolder(files), '--destination', server.folder], { env });
    execFileSync('helm', ['repo', 'index', server.folder], { env });
  };
  for (const chart of charts) publish(chart);
  return { ...server, publish };
}

/** A git server with one commit in each repository, which is at `URL/NAME`. */
export async function serveRepositories(filesByName, options?) {
  const root = scratchFolder();
  const repositories = {};
  for (const [name, files] of Object.entries(filesByName)) {
    repositories[name] = new Repository(join(root, name));
    repositories[name].commit(files);
  }
  const server = await startGitServer(root, options);
  onTestFinished(server.stop);
  return { ...server, repositories };
}
