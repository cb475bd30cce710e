// Finds the cluster and the user as kubectl does. client-node's own search ends at localhost:8080, refuses names that
// two files share, and drops `tokenFile` and `as-groups`.
import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { delimiter, dirname, join, resolve } from 'node:path';
import type { Environment } from '@keelguard/core/host/process-context';
import { ReadFault } from '@keelguard/core/manifest/read-fault';
import { Source } from '@keelguard/core/manifest/source';
import { splitDocuments } from '@keelguard/core/manifest/split';
import { type Json, type JsonObject, listAt, objectAt, stringAt } from '@keelguard/core/object/json';
import { show } from '@keelguard/core/object/show';
import { didYouMean } from '@keelguard/core/object/suggest';
import { UserError } from '@keelguard/core/object/user-error';

const SERVICE_ACCOUNT_FOLDER = '/var/run/secrets/kubernetes.io/serviceaccount';
const PATH_FIELDS = ['certificate-authority', 'client-certificate', 'client-key', 'tokenFile'];

export interface KubeconfigOptions {
  /** Default: the files of `KUBECONFIG`, else `~/.kube/config`, else the pod's ServiceAccount. */
  kubeconfig?: string;
  /** Default: the kubeconfig's current context. */
  context?: string;
  /** Default: `process.env`. */
  env?: Environment;
  /** What relative paths start from. Default: the working folder. */
  cwd?: string;
  /** @internal Where a pod's token is mounted, if not in the usual place. */
  serviceAccountFolder?: string;
}

/** The entries of one context, in the kubeconfig's own terms, with absolute paths. */
export interface KubeContext {
  cluster: JsonObject;
  user: JsonObject;
  namespace: string;
}

interface Kubeconfig {
  file: string;
  content: Json;
}

/** @throws UserError */
export function findContext(options: KubeconfigOptions): KubeContext {
  const { kubeconfig, context, env = process.env, cwd = '.', serviceAccountFolder = SERVICE_ACCOUNT_FOLDER } = options;
  if (kubeconfig === '' || context === '')
    throw new UserError(`the ${context === '' ? 'context' : 'kubeconfig'} is empty; is a shell variable not set?`);
  const named = kubeconfig ? [kubeconfig] : (env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  const home = env.HOME ?? env.USERPROFILE;
  const candidates = named.length > 0 || !home ? named : [join(home, '.kube', 'config')];
  const files = candidates.map((file) => resolve(cwd, file)).filter((file) => existsSync(file));
  if (files.length > 0) return selectContext(files.map(readKubeconfig), context);

  if (named.length > 0) throw new UserError(`there is no kubeconfig at ${named.join(' or ')}`);
  const inCluster = context === undefined ? inClusterContext(env, serviceAccountFolder) : undefined;
  if (inCluster) return inCluster;
  throw new UserError(
    'no cluster: there is no kubeconfig, and this is not a pod; give --kubeconfig, or set KUBECONFIG',
  );
}

function readKubeconfig(file: string): Kubeconfig {
  let source: Source;
  try {
    source = new Source(file, readFileSync(file));
  } catch (error) {
    throw new UserError(`the kubeconfig ${file} cannot be read: ${(error as Error).message}`);
  }
  for (const document of splitDocuments(source)) {
    const content = document.take();
    if (content instanceof ReadFault)
      throw new UserError(`${source.placeAt(document.start + content.offset)}: bad kubeconfig: ${content.message}`);
    if (content.value !== null) return { file, content: content.value };
  }
  return { file, content: null };
}

/** Where several files define the same name, the first wins. */
function selectContext(configs: Kubeconfig[], chosen: string | undefined): KubeContext {
  const where = configs.map(({ file }) => file).join(' or ');
  const entryOf = (type: string, name: string): JsonObject => {
    const entries = configs.flatMap(({ file, content }) =>
      listAt(content, `${type}s`).map((entry) => ({
        file,
        name: stringAt(entry, 'name'),
        body: objectAt(entry, type),
      })),
    );
    const found = entries.find((entry) => entry.name === name);
    if (found) return withAbsolutePaths(found.body, dirname(found.file));
    const names = entries.map((entry) => entry.name);
    throw new UserError(`there is no ${type} ${show(name)} in ${where}${didYouMean(name, names)}`);
  };

  const name = chosen ?? configs.map(({ content }) => stringAt(content, 'current-context')).find(Boolean);
  if (!name) throw new UserError(`no cluster: ${where} has no current context; give --context`);
  const context = entryOf('context', name);
  const user = stringAt(context, 'user');
  return {
    cluster: entryOf('cluster', stringAt(context, 'cluster')),
    user: user ? entryOf('user', user) : {},
    namespace: stringAt(context, 'namespace') || 'default',
  };
}

function withAbsolutePaths(entry: JsonObject, folder: string): JsonObject {
  const result = { ...entry };
  for (const field of PATH_FIELDS) if (stringAt(entry, field)) result[field] = resolve(folder, stringAt(entry, field));
  const command = stringAt(entry, 'exec', 'command');
  // A bare name is looked for on PATH.
  if (/[/\\]/.test(command)) result.exec = { ...objectAt(entry, 'exec'), command: resolve(folder, command) };
  return result;
}

function inClusterContext(env: Environment, folder: string): KubeContext | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = env;
  const [tokenFile, namespaceFile] = [join(folder, 'token'), join(folder, 'namespace')];
  if (!host || !port || !existsSync(tokenFile)) return undefined;
  return {
    cluster: {
      server: `https://${isIPv6(host) ? `[${host}]` : host}:${port}`,
      'certificate-authority': join(folder, 'ca.crt'),
    },
    user: { tokenFile },
    namespace: (existsSync(namespaceFile) && readFileSync(namespaceFile, 'utf8').trim()) || 'default',
  };
}
