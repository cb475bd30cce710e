import { execFile } from 'node:child_process';
import { accessSync, constants, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);

export interface Programs {
  apiServer: string;
  etcd: string;
  kubectl: string;
  /** Not every set of programs has it. */
  controllerManager?: string;
  /** The API server's minor version, such as `1.34`. */
  version: string;
}

export interface ProgramSearch {
  /** A minor version. Without it, any that is at hand, else the newest on conda-forge. */
  version?: string;
  env?: NodeJS.ProcessEnv;
}

export class ProgramsMissingError extends Error {}

/** The conda-forge release that stands for each minor version. */
export const RELEASES: Readonly<Record<string, string>> = {
  '1.29': '1.29.4',
  '1.30': '1.30.3',
  '1.31': '1.31.4',
  '1.32': '1.32.3',
  '1.33': '1.33.4',
  '1.34': '1.34.3',
};
const NEWEST = '1.34';
const ETCD_RELEASE = '3.4.16';
/** Each program's conda-forge package. Charts are rendered by both major versions of Helm. */
const TOOL_PACKAGES = {
  helm: { program: 'helm', release: 'kubernetes-helm=4.2.0' },
  helm3: { program: 'helm', release: 'kubernetes-helm=3.19.0' },
  kustomize: { program: 'kustomize', release: 'kustomize=5.8.1' },
  // With no version, a new cache gets the newest.
  node: { program: 'node', release: 'nodejs' },
  actionlint: { program: 'actionlint', release: 'actionlint=1.7.12' },
} as const;
const INSTALLERS = ['micromamba', 'mamba', 'conda'];
const INSTALL_LIMIT_MS = 10 * 60_000;

/** Looks in KUBEBUILDER_ASSETS, on PATH and in the cache, and else installs from conda-forge into the cache. */
export async function findPrograms({ version, env = process.env }: ProgramSearch = {}): Promise<Programs> {
  const path = pathOf(env);
  const atHand = await programsIn(env.KUBEBUILDER_ASSETS ? [env.KUBEBUILDER_ASSETS, ...path] : path);
  if (atHand && (version === undefined || atHand.version === version)) return atHand;

  const release = RELEASES[version ?? NEWEST];
  if (!release)
    throw new ProgramsMissingError(
      `conda-forge has no Kubernetes ${version}; name the folder of its programs in KUBEBUILDER_ASSETS`,
    );
  const prefix = join(cacheOf(env), `kubernetes-${release}`);
  const cached = await programsIn([join(prefix, 'bin')]);
  if (cached) return cached;

  const installer = installerOf(env);
  if (!installer) {
    throw new ProgramsMissingError(
      'kube-apiserver, etcd and kubectl were not found. Install micromamba, mamba or conda, ' +
        'or put the three programs on PATH or in the folder that KUBEBUILDER_ASSETS names.',
    );
  }
  const packages = [`kubernetes-server=${release}`, `kubernetes-client=${release}`, `etcd=${ETCD_RELEASE}`];
  await install({ installer, packages, program: 'kube-apiserver', prefix, env });
  const installed = await programsIn([join(prefix, 'bin')]);
  if (!installed) throw new Error(`${prefix} is incomplete: delete it and try again`);
  return installed;
}

/** The folder that holds the program, which it installs from conda-forge into the cache if it is not there. */
export async function findTool(name: keyof typeof TOOL_PACKAGES, env = process.env): Promise<string> {
  const { program, release } = TOOL_PACKAGES[name];
  const prefix = join(cacheOf(env), release.replace('=', '-'));
  const folder = join(prefix, 'bin');
  if (which(program, [folder])) return folder;
  const installer = installerOf(env);
  if (!installer) throw new ProgramsMissingError(`${release} is not in the cache. Install micromamba, mamba or conda.`);
  await install({ installer, packages: [release], program, prefix, env });
  return folder;
}

/** The path of an OCI registry's program. If there is none on PATH, Debian's package is unpacked into the cache. */
export async function findRegistry(env = process.env): Promise<string> {
  const prefix = join(cacheOf(env), 'docker-registry');
  const unpacked = join(prefix, 'usr', 'bin', 'docker-registry');
  const atHand = which('docker-registry', pathOf(env)) ?? which('registry', pathOf(env));
  if (atHand || isExecutable(unpacked)) return atHand ?? unpacked;
  if (!['apt-get', 'dpkg-deb'].every((name) => which(name, pathOf(env))))
    throw new ProgramsMissingError('Neither docker-registry nor registry is on PATH, nor apt-get to fetch it with.');

  await stage(prefix, unpacked, env, async (scratch, staged) => {
    const options = { cwd: scratch, env, timeout: INSTALL_LIMIT_MS };
    const aptGet = (...args: string[]): Promise<unknown> => run('apt-get', ['-q', ...args], options);
    try {
      await aptGet('download', 'docker-registry').catch(async () => {
        // The system's lists of packages may be missing or old, and only root may renew them.
        mkdirSync(join(scratch, 'lists', 'partial'), { recursive: true });
        const apart = ['-o', `Dir::State::Lists=${join(scratch, 'lists')}`, '-o', `Dir::Cache=${scratch}`];
        await aptGet(...apart, 'update');
        await aptGet(...apart, 'download', 'docker-registry');
      });
    } catch (error) {
      throw new ProgramsMissingError(`docker-registry is not on PATH, and apt-get cannot fetch it: ${error}`);
    }
    const archives = readdirSync(scratch).filter((name) => name.endsWith('.deb'));
    await run('dpkg-deb', ['--extract', ...archives, staged], options);
  });
  return unpacked;
}

function pathOf(env: NodeJS.ProcessEnv): string[] {
  return (env.PATH ?? '').split(delimiter).filter(Boolean);
}

function cacheOf(env: NodeJS.ProcessEnv): string {
  return join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'keelguard');
}

function installerOf(env: NodeJS.ProcessEnv): string | undefined {
  return INSTALLERS.map((name) => which(name, pathOf(env))).find(Boolean);
}

async function programsIn(folders: string[]): Promise<Programs | undefined> {
  const apiServer = which('kube-apiserver', folders);
  if (!apiServer) return undefined;
  // The kubectl beside the server has the server's version.
  const [etcd, kubectl, controllerManager] = ['etcd', 'kubectl', 'kube-controller-manager'].map((name) =>
    which(name, [join(apiServer, '..'), ...folders]),
  );
  if (!etcd || !kubectl) return undefined;
  const { stdout } = await run(apiServer, ['--version']);
  const version = /v(\d+\.\d+)/.exec(stdout)?.[1];
  if (!version) throw new Error(`${apiServer} --version printed no version: ${stdout}`);
  return { apiServer, etcd, kubectl, controllerManager, version };
}

function which(name: string, folders: string[]): string | undefined {
  return folders.map((folder) => join(folder, name)).find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

interface Installation {
  installer: string;
  packages: string[];
  /** One that the packages bring. */
  program: string;
  prefix: string;
  env: NodeJS.ProcessEnv;
}

function install({ installer, packages, program, prefix, env }: Installation): Promise<void> {
  return stage(prefix, join(prefix, 'bin', program), env, async (scratch, staged) => {
    await run(
      installer,
      ['create', '-q', '-y', '-p', staged, '--override-channels', '-c', 'conda-forge', ...packages],
      {
        env: { ...env, CONDA_PKGS_DIRS: join(scratch, 'packages') },
        timeout: INSTALL_LIMIT_MS,
      },
    );
  });
}

/** Test processes may install at the same time, so each works apart and the first to finish wins. */
async function stage(
  prefix: string,
  program: string,
  env: NodeJS.ProcessEnv,
  fill: (scratch: string, staged: string) => Promise<void>,
): Promise<void> {
  const cache = cacheOf(env);
  mkdirSync(cache, { recursive: true });
  const scratch = mkdtempSync(join(cache, 'installing-'));
  const staged = join(scratch, 'prefix');
  try {
    await fill(scratch, staged);
    renameSync(staged, prefix);
  } catch (error) {
    if (!isExecutable(program)) throw error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
