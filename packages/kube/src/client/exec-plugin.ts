// Runs a kubeconfig's `exec` plugin as kubectl does. client-node's own runner gives it no time limit, no terminal and no
// KUBERNETES_EXEC_INFO, and hides its stderr.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { isatty } from 'node:tty';
import type { Environment } from '@keelguard/core/host/process-context';
import { type JsonObject, listAt, objectAt, parseEmbeddedJson, stringAt, valueAt } from '@keelguard/core/object/json';
import { show } from '@keelguard/core/object/show';
import { stringifyJson } from '@keelguard/core/object/stringify';
import { ClusterError } from './errors.js';
import type { KubeContext } from './kubeconfig.js';

/** Long enough to log in with a browser. */
const TIME_LIMIT_SECONDS = 120;
const LAST_OUTPUT_MS = 250;
const EXTENSION = 'client.authentication.k8s.io/exec';

export interface PluginOptions {
  env: Environment;
  /** Gets what the plugin says to the user, such as where to log in, unless it has the terminal. */
  onMessage(text: string): void;
  /** The plugin may prompt at once, so this is the last moment to clear the line. */
  beforeStart?(): void;
  onStart?(stop: () => void, ended: Promise<unknown>): void;
}

export class ExecPlugin {
  readonly #exec: JsonObject;
  readonly #name: string;
  #status: JsonObject | undefined;
  #child: ChildProcess | undefined;

  constructor(
    private readonly context: KubeContext,
    private readonly options: PluginOptions,
  ) {
    this.#exec = objectAt(context.user, 'exec');
    this.#name = `the credential plugin ${stringAt(this.#exec, 'command')}`;
  }

  /**
   * Runs the plugin, unless its last credential is still valid.
   * @throws ClusterError
   */
  async credentials(): Promise<RequestOptions> {
    const status = this.#status && isValid(this.#status) ? this.#status : await this.#run();
    this.#status = status;
    const [token, cert, key] = ['token', 'clientCertificateData', 'clientKeyData'].map((field) =>
      stringAt(status, field),
    );
    return { ...(cert && { cert, key }), ...(token && { headers: { authorization: `Bearer ${token}` } }) };
  }

  forget(): void {
    this.#status = undefined;
  }

  stop(): void {
    this.#child?.kill('SIGKILL');
  }

  /** Gives the status of the ExecCredential that the plugin prints. */
  async #run(): Promise<JsonObject> {
    let child: ChildProcess;
    let output = '';
    try {
      child = this.#start();
      child.stdout?.setEncoding('utf8').on('data', (text) => {
        output += text;
      });
      await once(child, 'close');
    } catch (error) {
      if (error instanceof ClusterError) throw error;
      const { code } = error as NodeJS.ErrnoException;
      const missing = `is not installed\n${stringAt(this.#exec, 'installHint')}`.trim();
      throw new ClusterError(`${this.#name} ${code === 'ENOENT' ? missing : `failed (${code})`}`);
    }
    const { killed, exitCode, signalCode } = child;
    if (exitCode !== 0) {
      const failed = `failed (${signalCode ?? `exit status ${exitCode}`})`;
      throw new ClusterError(`${this.#name} ${killed ? `did not finish in ${TIME_LIMIT_SECONDS} s` : failed}`);
    }
    const status = objectAt(parseEmbeddedJson(output), 'status');
    if (stringAt(status, 'token') || stringAt(status, 'clientCertificateData')) return status;
    throw new ClusterError(`${this.#name} printed no ExecCredential with a token or a certificate`);
  }

  #start(): ChildProcess {
    const { context, options } = this;
    const command = stringAt(this.#exec, 'command');
    if (!command) throw new ClusterError("the kubeconfig's credential plugin has no command");
    const interactive = isInteractive(this.#name, stringAt(this.#exec, 'interactiveMode'));
    const ownVariables = listAt(this.#exec, 'env').map((entry) => [stringAt(entry, 'name'), stringAt(entry, 'value')]);
    options.beforeStart?.();
    const child = spawn(command, listAt(this.#exec, 'args').map(String), {
      env: {
        ...options.env,
        ...Object.fromEntries(ownVariables),
        KUBERNETES_EXEC_INFO: describeCall(context, interactive),
      },
      stdio: interactive ? ['inherit', 'pipe', 'inherit'] : ['ignore', 'pipe', 'pipe'],
    });
    this.#child = child;
    const kill = (): void => void child.kill('SIGKILL');
    options.onStart?.(kill, new Promise((end) => child.on('close', end)));
    const timer = setTimeout(kill, TIME_LIMIT_SECONDS * 1000).unref();
    child.stderr?.setEncoding('utf8').on('data', (text: string) => options.onMessage(text.trimEnd()));
    // A browser that the plugin started would keep the pipes open.
    const closePipes = (): void => {
      for (const pipe of [child.stdout, child.stderr]) pipe?.destroy();
    };
    return child
      .on('exit', () => setTimeout(() => setImmediate(closePipes), LAST_OUTPUT_MS).unref())
      .on('close', () => clearTimeout(timer));
  }
}

function isValid({ expirationTimestamp }: JsonObject): boolean {
  return !expirationTimestamp || Date.parse(String(expirationTimestamp)) > Date.now();
}

/** Whether the plugin gets the terminal, as client-go decides it. */
function isInteractive(plugin: string, mode: string): boolean {
  if (mode === 'Never') return false;
  if (mode !== '' && mode !== 'IfAvailable' && mode !== 'Always')
    throw new ClusterError(`${plugin} has the interactiveMode ${show(mode)}; use Never, IfAvailable or Always`);
  if (isatty(0)) return true;
  if (mode === 'Always') throw new ClusterError(`${plugin} needs a terminal, and standard input is none`);
  return false;
}

function describeCall({ user, cluster }: KubeContext, interactive: boolean): string {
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
