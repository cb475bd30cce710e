import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { type JsonObject, listAt, objectAt, stringAt, stringifyJson, valueAt } from '@keelguard/core/for-kube';
import { ExecAuth } from '@kubernetes/client-node/dist/exec_auth.js';
import type { Environment, Target } from './kubeconfig.js';

/** Long enough to log in with a browser. */
const TIME_LIMIT_MS = 120_000;
const EXTENSION = 'client.authentication.k8s.io/exec';

export interface PluginSetting {
  env: Environment;
  /** Gets what the plugin says to the user, such as where to log in. */
  onMessage(text: string): void;
}

/** client-node runs a plugin with no time limit, with its stdin open and its stderr hidden, and tells it nothing. */
export function createExecAuth(target: Target, { env, onMessage }: PluginSetting): ExecAuth {
  const ownVariables = listAt(target.user, 'exec', 'env').map((entry) => [
    stringAt(entry, 'name'),
    stringAt(entry, 'value'),
  ]);
  const execFn = (command: string, args: string[] | null | undefined): ChildProcess => {
    const child = spawn(command, args ?? [], {
      env: { ...env, ...Object.fromEntries(ownVariables), KUBERNETES_EXEC_INFO: describeCall(target) },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const timer = setTimeout(() => child.kill('SIGKILL'), TIME_LIMIT_MS);
    child.stderr.on('data', (text) => onMessage(String(text).trimEnd()));
    return child.on('close', () => clearTimeout(timer));
  };
  return Object.assign(new ExecAuth(), { execFn });
}

/** A parser's message is left out, since it would quote the token. */
export function describePluginFailure({ user }: Target, error: unknown): string {
  const plugin = `the credential plugin ${stringAt(user, 'exec', 'command')}`;
  if (error instanceof SyntaxError || error instanceof TypeError) return `${plugin} printed no ExecCredential`;
  const { code } = error as NodeJS.ErrnoException;
  if (code !== 'ENOENT') return `${plugin} failed${code ? ` (${code})` : ''}`;
  return `${plugin} is not installed\n${stringAt(user, 'exec', 'installHint')}`.trim();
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
