import { spawn } from 'node:child_process';
import { generateKeyPairSync, randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Api } from './api.js';
import { createSelfSigned, type SelfSigned } from './certificates.js';
import { type ProgramResult, runKubectl } from './kubectl.js';
import type { Programs } from './programs.js';

export interface ControlPlane {
  /** The minor version, such as `1.34`. */
  version: string;
  kubeconfig: string;
  /** What signs the server's certificate. */
  authorityFile: string;
  clientCertificate: SelfSigned;
  api: Api;
  /** Writes a kubeconfig like the administrator's, but for these parts, and gives its path. */
  kubeconfigWith(parts: KubeconfigParts): string;
  kubectl(args: string[], input?: string): Promise<ProgramResult>;
  /** Kills the API server, and starts it again on the same data and port, with these gates if any are given. */
  restart(featureGates?: ControlPlaneOptions['featureGates']): Promise<void>;
  /** Ends the processes and removes their data. They also end when this process does. */
  stop(): Promise<void>;
}

export interface KubeconfigParts {
  /** Adds to the cluster's entry. */
  cluster?: object;
  /** Takes the place of the user's entry. */
  user?: object;
  namespace?: string;
}

export interface ControlPlaneOptions {
  /** Also runs kube-controller-manager, which makes Pods, collects garbage and empties Namespaces. A list runs only those of its controllers. */
  controllers?: boolean | readonly string[];
  /** Admits a Pod only with its ServiceAccount, and mounts the token, as real clusters do. */
  serviceAccounts?: boolean;
  /** What Pod Security lets through whatever the level. */
  exemptions?: { usernames?: string[]; namespaces?: string[]; runtimeClasses?: string[] };
  /** For the API server, where they are to differ from its defaults. */
  featureGates?: Readonly<Record<string, boolean>>;
  /** API versions to turn on, such as `networking.k8s.io/v1beta1`. */
  runtimeConfig?: readonly string[];
  /** Adds to the environment of the servers. */
  env?: NodeJS.ProcessEnv;
}

interface Ports {
  api: number;
  etcd: number;
  peer: number;
}

const LOOPBACK = '127.0.0.1';
const START_LIMIT_MS = 90_000;
const START_ATTEMPTS = 3;
const AUTHORITY = 'apiserver.crt';
const POLL_MS = 100;
const SUPERVISOR = fileURLToPath(new URL('./supervisor.mjs', import.meta.url));

/** Starts etcd and kube-apiserver, with no nodes, on free loopback ports. */
export async function startControlPlane(programs: Programs, options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await start(programs, options);
    } catch (error) {
      // Another process can take a port between our choosing it and the server's listening on it.
      if (attempt === START_ATTEMPTS || !String(error).includes('address already in use')) throw error;
    }
  }
}

async function start(programs: Programs, options: ControlPlaneOptions): Promise<ControlPlane> {
  const ports = await freePorts();
  const controllers = options.controllers && controllersCommand(programs, options.controllers);
  const clientCertificate = await createSelfSigned('CN=certified, O=system:masters');
  // The server would take a quarter of a second to make RSA keys of its own.
  const serving = await createSelfSigned('CN=kube-apiserver', [LOOPBACK, 'localhost', 'kubernetes']);
  const folder = mkdtempSync(join(tmpdir(), 'keelguard-control-plane-'));
  const api = writeCredentials(folder, `https://${LOOPBACK}:${ports.api}`, serving, clientCertificate);
  writeAdmissionConfig(folder, options);
  const supervisor = spawn(process.execPath, [SUPERVISOR, folder], {
    stdio: ['pipe', 'ignore', 'pipe'],
    detached: true,
    env: { ...process.env, ...options.env },
  });
  const launch = (command: string[]): unknown => supervisor.stdin.write(`${JSON.stringify(command)}\n`);
  const { etcd, apiServer } = serverCommands(programs, ports, options);
  launch(etcd);
  launch(apiServer);
  const complaint = text(supervisor.stderr);
  const ended = once(supervisor, 'close');
  const stop = async (): Promise<void> => {
    api.disconnect();
    supervisor.stdin.destroy();
    await ended;
  };

  const untilReadiness = async (wanted: boolean): Promise<void> => {
    const deadline = Date.now() + START_LIMIT_MS;
    while ((await isReady(api)) !== wanted) {
      if (supervisor.exitCode !== null || Date.now() > deadline) {
        await stop();
        throw new Error(`the control plane did not start: ${(await complaint) || `not ready in ${START_LIMIT_MS} ms`}`);
      }
      await sleep(POLL_MS);
    }
  };

  await untilReadiness(true);
  if (controllers) launch(controllers);
  return {
    version: programs.version,
    kubeconfig: join(folder, 'kubeconfig'),
    authorityFile: join(folder, AUTHORITY),
    clientCertificate,
    api,
    kubeconfigWith: (parts) => writeKubeconfig(folder, `kubeconfig-${randomUUID()}`, api, parts),
    kubectl: (args, input) => runKubectl(programs.kubectl, folder, args, input),
    async restart(featureGates = options.featureGates) {
      launch(serverCommands(programs, ports, { ...options, featureGates }).apiServer);
      await untilReadiness(false);
      await untilReadiness(true);
    },
    stop,
  };
}

async function isReady(api: Api): Promise<boolean> {
  try {
    // The default namespace appears a moment after the server calls itself ready.
    const responses = await Promise.all(
      ['/readyz', '/api/v1/namespaces/default'].map((path) => api.request('GET', path)),
    );
    return responses.every(({ status }) => status === 200);
  } catch {
    api.disconnect();
    return false;
  }
}

async function freePorts(): Promise<Ports> {
  const servers = [createServer(), createServer(), createServer()];
  await Promise.all(servers.map((server) => once(server.listen(0, LOOPBACK), 'listening')));
  const [api = 0, etcd = 0, peer = 0] = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return { api, etcd, peer };
}

function writeCredentials(folder: string, url: string, serving: SelfSigned, client: SelfSigned): Api {
  const api = new Api(url, randomBytes(16).toString('hex'), join(folder, AUTHORITY));
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  writeFileSync(join(folder, 'accounts.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
  writeFileSync(join(folder, 'tokens.csv'), `${api.token},admin,admin,system:masters\n`);
  writeFileSync(join(folder, 'clients.crt'), client.certificate);
  writeFileSync(join(folder, AUTHORITY), serving.certificate);
  writeFileSync(join(folder, 'apiserver.key'), serving.key);
  writeKubeconfig(folder, 'kubeconfig', api, {});
  return api;
}

function writeAdmissionConfig(folder: string, { exemptions }: ControlPlaneOptions): void {
  const configuration = {
    apiVersion: 'pod-security.admission.config.k8s.io/v1',
    kind: 'PodSecurityConfiguration',
    exemptions,
  };
  const plugins = [{ name: 'PodSecurity', configuration }];
  writeFileSync(
    join(folder, 'admission.json'),
    JSON.stringify({ apiVersion: 'apiserver.config.k8s.io/v1', kind: 'AdmissionConfiguration', plugins }),
  );
}

function writeKubeconfig(folder: string, name: string, api: Api, parts: KubeconfigParts): string {
  const { cluster, user = { token: api.token }, namespace } = parts;
  const kubeconfig = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'local',
    clusters: [
      { name: 'local', cluster: { server: api.url, 'certificate-authority': join(folder, AUTHORITY), ...cluster } },
    ],
    users: [{ name: 'local', user }],
    contexts: [{ name: 'local', context: { cluster: 'local', user: 'local', namespace } }],
  };
  writeFileSync(join(folder, name), JSON.stringify(kubeconfig));
  return join(folder, name);
}

function serverCommands(
  programs: Programs,
  ports: Ports,
  { featureGates = {}, runtimeConfig = [], serviceAccounts }: ControlPlaneOptions,
): { etcd: string[]; apiServer: string[] } {
  const etcdUrl = `http://${LOOPBACK}:${ports.etcd}`;
  const peerUrl = `http://${LOOPBACK}:${ports.peer}`;
  const etcd = [
    '--data-dir=etcd',
    `--listen-client-urls=${etcdUrl}`,
    `--advertise-client-urls=${etcdUrl}`,
    `--listen-peer-urls=${peerUrl}`,
    `--initial-advertise-peer-urls=${peerUrl}`,
    `--initial-cluster=default=${peerUrl}`,
  ];
  const apiServer = [
    `--etcd-servers=${etcdUrl}`,
    `--tls-cert-file=${AUTHORITY}`,
    '--tls-private-key-file=apiserver.key',
    `--bind-address=${LOOPBACK}`,
    `--advertise-address=${LOOPBACK}`,
    `--secure-port=${ports.api}`,
    '--endpoint-reconciler-type=none',
    '--token-auth-file=tokens.csv',
    '--client-ca-file=clients.crt',
    '--authorization-mode=RBAC',
    '--allow-privileged',
    '--admission-control-config-file=admission.json',
    '--service-account-issuer=https://kubernetes.default.svc',
    '--service-account-key-file=accounts.key',
    '--service-account-signing-key-file=accounts.key',
    '--service-cluster-ip-range=10.96.0.0/12',
    // Only a controller would create the default ServiceAccount that this plugin asks for.
    ...(serviceAccounts ? [] : ['--disable-admission-plugins=ServiceAccount']),
    ...Object.entries(featureGates).map(([gate, isOn]) => `--feature-gates=${gate}=${isOn}`),
    ...runtimeConfig.map((apiVersion) => `--runtime-config=${apiVersion}=true`),
  ];
  return { etcd: [programs.etcd, ...etcd], apiServer: [programs.apiServer, ...apiServer] };
}

function controllersCommand({ controllerManager }: Programs, controllers: true | readonly string[]): string[] {
  if (!controllerManager) throw new Error('kube-controller-manager is not beside kube-apiserver');
  return [
    controllerManager,
    '--kubeconfig=kubeconfig',
    `--controllers=${controllers === true ? '*' : controllers.join(',')}`,
    '--secure-port=0',
    '--leader-elect=false',
    '--kube-api-qps=1000',
    '--kube-api-burst=1000',
    `--root-ca-file=${AUTHORITY}`,
    '--service-account-private-key-file=accounts.key',
    '--flex-volume-plugin-dir=flex',
  ];
}
