import { execFileSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { tarOf } from '@keelguard/core/host/archive';
import {
  findRegistry,
  LOOPBACK_ONLY,
  ProgramsMissingError,
  Repository,
  startFileServer,
  startGitServer,
  startRegistry,
} from '@keelguard/testkit';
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

/** Commits a submodule at the present commit of `inner`. */
export function addSubmodule(repository, path, inner, url) {
  for (const [key, value] of Object.entries({ path, url }))
    repository.git(['config', '--file=.gitmodules', `submodule.${path}.${key}`, value]);
  repository.git(['add', '.gitmodules']);
  repository.git(['update-index', '--add', '--cacheinfo', `160000,${inner.git(['rev-parse', 'HEAD'])},${path}`]);
  repository.git(['commit', '--message', 'Add a submodule']);
}

/** Undefined where there is none, and tests that call `serveRegistry` are then to be skipped. */
export const registryProgram = await findRegistry().catch((error) => {
  if (!(error instanceof ProgramsMissingError) || process.env.CI === 'true') throw error;
  process.stderr.write(`\n*** REGISTRY TESTS SKIPPED: ${error.message} ***\n\n`);
  return undefined;
});

/** A gzipped tar archive of the files. */
export function archiveOf(files, folder = '') {
  return gzipSync(
    tarOf(Object.entries(files).map(([name, text]) => ({ name: folder + name, data: Buffer.from(text) }))),
  );
}

/** An OCI registry at `url`, until the test ends. Each push gives the digest of its manifest. */
export async function serveRegistry(options?) {
  const registry = await startRegistry(registryProgram, options);
  onTestFinished(registry.stop);
  const json = (mediaType, value) => ({ mediaType, data: Buffer.from(JSON.stringify(value)) });
  return {
    ...registry,
    /** As `helm push` does, to `URL/FOLDER/NAME:VERSION`, unless another repository or tag is given. */
    pushChart(files, { folder = 'charts', repository = '', tag = '' } = {}) {
      const [name, version] = ['name', 'version'].map(
        (key) => new RegExp(`^${key}: *["']?([^\\s"']+)`, 'm').exec(files['Chart.yaml'])[1],
      );
      return registry.push(repository || `${folder}/${name}`, tag || version.replace('+', '_'), {
        config: json('application/vnd.cncf.helm.config.v1+json', { apiVersion: 'v2', name, version }),
        layers: [
          { mediaType: 'application/vnd.cncf.helm.chart.content.v1.tar+gzip', data: archiveOf(files, `${name}/`) },
        ],
      });
    },
    /** As `flux push artifact` does, to `URL/REPOSITORY:TAG`. */
    pushArtifact(repository, tag, files, mediaType = 'application/vnd.cncf.flux.content.v1.tar+gzip') {
      const config = json('application/vnd.cncf.flux.config.v1+json', {});
      return registry.push(repository, tag, { config, layers: [{ mediaType, data: archiveOf(files) }] });
    },
  };
}
