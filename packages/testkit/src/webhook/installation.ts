// What `keelguard install webhook` prints, applied to a control plane that has no nodes. Processes stand in for its pods.
import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ControlPlane } from '../control-plane.js';
import { writeTemporaryTree } from '../scratch.js';
import { type Balancer, startBalancer } from './balancer.js';
import { builtProgram, Replica } from './replica.js';

const NAMESPACE = 'keelguard-system';
const NAME = 'keelguard-webhook';
const CONFIGURATIONS = ['validatingwebhookconfiguration/keelguard', 'mutatingwebhookconfiguration/keelguard'];

interface Deployment {
  spec: { template: { spec: { containers: { args: string[] }[] } } };
}

export class Installation {
  readonly namespace = NAMESPACE;
  readonly replicas: Replica[] = [];
  readonly folder = writeTemporaryTree();
  #token = '';
  #mounts = 0;

  private constructor(
    private readonly plane: ControlPlane,
    readonly balancer: Balancer,
  ) {}

  static async create(plane: ControlPlane, config = '', flags: string[] = []): Promise<Installation> {
    const balancer = await startBalancer(() => self.replicas.filter(({ isReady }) => isReady).map(({ port }) => port));
    const self: Installation = new Installation(plane, balancer);
    self.mountConfig(config);
    await self.kubectl(['apply', '-f', '-'], self.print(flags));
    self.#token = (await self.kubectl(['create', 'token', NAME])).trim();

    // With no network for Services, a name for loopback and the balancer's port stand in.
    const spec = { type: 'ExternalName', externalName: 'localhost', clusterIP: null, clusterIPs: null };
    await plane.api.patch(`/api/v1/namespaces/${NAMESPACE}/services/${NAME}`, { spec });
    const patch = [{ op: 'replace', path: '/webhooks/0/clientConfig/service/port', value: balancer.port }];
    await self.kubectl(['patch', ...CONFIGURATIONS, '--type=json', '-p', JSON.stringify(patch)]);
    return self;
  }

  /** For the config that is mounted. */
  print(flags: string[] = []): string {
    const args = [builtProgram('keelguard'), 'install', 'webhook', '--image', 'keelguard:test', ...flags];
    return execFileSync(process.execPath, args, { cwd: this.folder, encoding: 'utf8' });
  }

  /** As the kubelet updates a ConfigMap's volume: by swapping a link. */
  mountConfig(config: string): void {
    const version = `..${++this.#mounts}`;
    const inFolder = (name: string): string => join(this.folder, name);
    mkdirSync(inFolder(version));
    writeFileSync(inFolder(`${version}/keelguard.yaml`), config);
    symlinkSync(version, inFolder('..next'));
    renameSync(inFolder('..next'), inFolder('..data'));
    if (this.#mounts === 1) symlinkSync('..data/keelguard.yaml', inFolder('keelguard.yaml'));
  }

  /** With only the ServiceAccount's token. */
  kubeconfig(cluster?: object): string {
    return this.plane.kubeconfigWith({ user: { token: this.#token }, cluster });
  }

  /** With the Deployment's arguments and then these. It may not be ready yet. */
  async launch(args: string[] = [], cluster?: object): Promise<Replica> {
    const { spec } = await this.plane.api.get<Deployment>(`/apis/apps/v1/namespaces/${NAMESPACE}/deployments/${NAME}`);
    const printed = spec.template.spec.containers[0]?.args.map((arg) => arg.replace('/etc/keelguard', this.folder));
    const replica = new Replica([...(printed ?? []), '--kubeconfig', this.kubeconfig(cluster), ...args], this.folder);
    this.replicas.push(replica);
    return replica;
  }

  async start(args: string[] = [], cluster?: object): Promise<Replica> {
    const replica = await this.launch(args, cluster);
    await replica.logged(/^ready$/);
    return replica;
  }

  /** In its namespace. */
  async kubectl(args: string[], input?: string): Promise<string> {
    const { status, stdout, stderr } = await this.plane.kubectl(['-n', NAMESPACE, ...args], input);
    if (status !== 0) throw new Error(`kubectl ${args.join(' ')} failed: ${stderr}`);
    return stdout;
  }

  /** Leaves the control plane ready for another installation. */
  async remove(): Promise<void> {
    await Promise.all(this.replicas.map((replica) => replica.stop()));
    await this.kubectl(['delete', '--ignore-not-found', ...CONFIGURATIONS, `service/${NAME}`, `secret/${NAME}-tls`]);
    await this.plane.api.request('DELETE', `/apis/coordination.k8s.io/v1/namespaces/${NAMESPACE}/leases`);
    await this.balancer.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
