import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { type JsonObject, listAt, objectAt, stringAt, stringifyJson, valueAt } from '@keelguard/core/for-kube';
import { ExecAuth } from '@kubernetes/client-node/dist/exec_auth.js';
import { ClusterError } from './errors.js';
import type { Environment, Target } from './kubeconfig.js';

/** Long enough to log in with a browser. */
const TIME_LIMIT_SECONDS = 120;
const LAST_OUTPUT_MS = 250;
const EXTENSION = 'client.authentication.k8s.io/exec';

export interface PluginSetting {
  env: Environment;
  /** Gets what the plugin says to the user, such as where to log in. */
  onMessage(text: string): void;
  onStart?(stop: () => void, ended: Promise<unknown>): void;
}

/** Runs a credential plugin for client-node, which would give it no time limit, hide its stderr, and tell it nothing. */
export class ExecPlugin {
  #auth: ExecAuth | undefined;
  #child: ChildProcess | undefined;

  constructor(
    private readonly target: Target,
    private readonly setting: PluginSetting,
  ) {}

  /**
   * It runs again only once they have expired.
   * @throws ClusterError
   */
  async credentials(): Promise<RequestOptions> {
    const options: RequestOptions = {};
    const auth: ExecAuth = this.#auth ?? Object.assign(new ExecAuth(), { execFn: this.#start.bind(this) });
    this.#auth = auth;
    try {
      await auth.applyAuthentication({ name: 'user', exec: this.target.user.exec }, options);
      if (options.headers || options.cert) return options;
      throw new Error('no credential');
    } catch (error) {
      this.forget();
      // The error's own message is left out, since a parser's would quote the token.
      const command = stringAt(this.target.user, 'exec', 'command');
      throw new ClusterError(
        `the credential plugin ${command} ${this.#describeFailure(error as NodeJS.ErrnoException)}`,
      );
    }
  }

  forget(): void {
    this.#auth = undefined;
  }

  stop(): void {
    this.#child?.kill('SIGKILL');
  }

  #start(command: string, args: string[] | null | undefined): ChildProcess {
    const { target, setting } = this;
    const ownVariables = listAt(target.user, 'exec', 'env').map((entry) => [
      stringAt(entry, 'name'),
      stringAt(entry, 'value'),
    ]);
    const child = spawn(command, args ?? [], {
      env: { ...setting.env, ...Object.fromEntries(ownVariables), KUBERNETES_EXEC_INFO: describeCall(target) },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.#child = child;
    // Once it has ended, this does nothing.
    const kill = (): void => void child.kill('SIGKILL');
    setting.onStart?.(kill, new Promise((end) => child.on('close', end)));
    const timer = setTimeout(kill, TIME_LIMIT_SECONDS * 1000).unref();
    child.stderr.on('data', (text) => setting.onMessage(String(text).trimEnd()));
    // A browser that it started would keep the pipes open.
    const closePipes = (): void => {
      for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
    };
    return child
      .on('exit', () => setTimeout(() => setImmediate(closePipes), LAST_OUTPUT_MS).unref())
      .on('close', () => clearTimeout(timer));
  }

  #describeFailure({ code }: NodeJS.ErrnoException): string {
    const { killed, exitCode, signalCode } = this.#child ?? {};
    if (code === 'ENOENT') return `is not installed\n${stringAt(this.target.user, 'exec', 'installHint')}`.trim();
    if (killed) return `did not finish in ${TIME_LIMIT_SECONDS} s`;
    return exitCode === 0
      ? 'printed no ExecCredential with a token or a certificate'
      : `failed (${code ?? signalCode ?? `exit status ${exitCode}`})`;
  }
}

function describeCall({ user, cluster }: Target): string {
  const exec = objectAt(user, 'exec');
  const spec = { interactive: false, cluster: exec.provideClusterInfo ? describeCluster(cluster) : undefined };
  return stringifyJson({ apiVersion: exec.apiVersion, kind: 'ExecCredential', spec });
}

function describeCluster(cluster: JsonObject): JsonObject {
  const { extensions: _, 'certificate-authority': __, ...described } = cluster;
  const authority = stringAt(cluster, 'certificate-authority');
  if (existsSync(authority)) described['certificate-authority-data'] = readFileSync(authority, 'base64');
  const extension = listAt(cluster, 'extensions').find((entry) => stringAt(entry, 'name') === EXTENSION);
  return { ...described, config: valueAt(extension, 'extension') };
}
