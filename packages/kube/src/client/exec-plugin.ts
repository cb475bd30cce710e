import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { Readable } from 'node:stream';
import { isatty } from 'node:tty';
import { type JsonObject, listAt, objectAt, stringAt, valueAt } from '@keelguard/core/object/json';
import { show } from '@keelguard/core/object/show';
import { stringifyJson } from '@keelguard/core/object/stringify';
import { ExecAuth } from '@kubernetes/client-node/dist/exec_auth.js';
import { ClusterError } from './errors.js';
import type { Environment, Target } from './kubeconfig.js';

/** Long enough to log in with a browser. */
const TIME_LIMIT_SECONDS = 120;
const LAST_OUTPUT_MS = 250;
const EXTENSION = 'client.authentication.k8s.io/exec';

export interface PluginSetting {
  env: Environment;
  /** Gets what the plugin says to the user, such as where to log in, unless it has the terminal. */
  onMessage(text: string): void;
  /** It may prompt at once, so this is the last moment to clear the line. */
  beforeStart?(): void;
  onStart?(stop: () => void, ended: Promise<unknown>): void;
}

/** Runs a credential plugin for client-node, which would give it no time limit, hide its stderr, and give it neither the terminal nor the call's details. */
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
    const { exec } = this.target.user;
    const name = `the credential plugin ${stringAt(exec, 'command')}`;
    const interactive = isInteractive(name, stringAt(exec, 'interactiveMode'));
    const execFn = (command: string, args?: string[] | null): ChildProcess =>
      this.#start(command, args ?? [], interactive);
    const options: RequestOptions = {};
    const auth: ExecAuth = this.#auth ?? Object.assign(new ExecAuth(), { execFn });
    this.#auth = auth;
    try {
      await auth.applyAuthentication({ name: 'user', exec }, options);
      if (options.headers || options.cert) return options;
      throw new Error('no credential');
    } catch (error) {
      this.forget();
      // The error's own message is left out, since a parser's would quote the token.
      throw new ClusterError(`${name} ${this.#describeFailure(error as NodeJS.ErrnoException)}`);
    }
  }

  forget(): void {
    this.#auth = undefined;
  }

  stop(): void {
    this.#child?.kill('SIGKILL');
  }

  #start(command: string, args: string[], interactive: boolean): ChildProcess {
    const { target, setting } = this;
    const ownVariables = listAt(target.user, 'exec', 'env').map((entry) => [
      stringAt(entry, 'name'),
      stringAt(entry, 'value'),
    ]);
    setting.beforeStart?.();
    const child = spawn(command, args, {
      env: {
        ...setting.env,
        ...Object.fromEntries(ownVariables),
        KUBERNETES_EXEC_INFO: describeCall(target, interactive),
      },
      stdio: interactive ? ['inherit', 'pipe', 'inherit'] : ['ignore', 'pipe', 'pipe'],
    });
    // client-node reads it in any case.
    child.stderr ??= Readable.from([]);
    this.#child = child;
    // Once it has ended, this does nothing.
    const kill = (): void => void child.kill('SIGKILL');
    setting.onStart?.(kill, new Promise((end) => child.on('close', end)));
    const timer = setTimeout(kill, TIME_LIMIT_SECONDS * 1000).unref();
    child.stderr.on('data', (text) => setting.onMessage(String(text).trimEnd()));
    // A browser that it started would keep the pipes open.
    const closePipes = (): void => {
      for (const pipe of [child.stdout, child.stderr]) pipe?.destroy();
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

/** As client-go decides it. */
function isInteractive(plugin: string, mode: string): boolean {
  if (mode === 'Never') return false;
  if (mode !== '' && mode !== 'IfAvailable' && mode !== 'Always')
    throw new ClusterError(`${plugin} has the interactiveMode ${show(mode)}; use Never, IfAvailable or Always`);
  if (isatty(0)) return true;
  if (mode === 'Always') throw new ClusterError(`${plugin} needs a terminal, and standard input is none`);
  return false;
}

function describeCall({ user, cluster }: Target, interactive: boolean): string {
  const exec = objectAt(user, 'exec');
  const spec = { interactive, cluster: exec.provideClusterInfo ? describeCluster(cluster) : undefined };
  return stringifyJson({ apiVersion: exec.apiVersion, kind: 'ExecCredential', spec });
}

function describeCluster(cluster: JsonObject): JsonObject {
  const { extensions: _, 'certificate-authority': __, ...described } = cluster;
  const authority = stringAt(cluster, 'certificate-authority');
  if (existsSync(authority)) described['certificate-authority-data'] = readFileSync(authority, 'base64');
  const extension = listAt(cluster, 'extensions').find((entry) => stringAt(entry, 'name') === EXTENSION);
  return { ...described, config: valueAt(extension, 'extension') };
}
