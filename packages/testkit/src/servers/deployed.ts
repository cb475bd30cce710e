// What `keelguard install` prints for one server, applied to a control plane that has no nodes. Processes stand in for its pods.
import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ControlPlane } from '../control-plane.js';
import { writeTemporaryTree } from '../scratch.js';
import { builtProgram, type ServerProcess } from './process.js';

interface Deployment {
  spec: { template: { spec: { containers: { args: string[] }[] } } };
}

export abstract class Deployed<Replica extends ServerProcess> {
  readonly namespace = 'keelguard-system';
  readonly replicas: Replica[] = [];
  readonly folder = writeTemporaryTree();
  #token = '';
  #mounts = 0;

  protected constructor(
    protected readonly plane: ControlPlane,
    private readonly server: string,
  ) {}

  protected abstract spawn(args: string[]): Replica;

  /** Mounts the config, and applies what is printed for it. */
  async apply(config: string, flags: string[] = []): Promise<void> {
    this.mountConfig(config);
    await this.kubectl(['apply', '-f', '-'], this.print(flags));
    this.#token ||= (await this.kubectl(['create', 'token', `keelguard-${this.server}`])).trim();
  }

  /** For the config that is mounted. */
  print(flags: string[] = []): string {
    const args = [builtProgram('keelguard'), 'install', this.server, '--image', 'keelguard:test', ...flags];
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
    const { spec } = await this.plane.api.get<Deployment>(
      `/apis/apps/v1/namespaces/${this.namespace}/deployments/keelguard-${this.server}`,
    );
    const printed = spec.template.spec.containers[0]?.args.map((arg) => arg.replace('/etc/keelguard', this.folder));
    const replica = this.spawn([...(printed ?? []), '--kubeconfig', this.kubeconfig(cluster), ...args]);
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
    const { status, stdout, stderr } = await this.plane.kubectl(['-n', this.namespace, ...args], input);
    if (status !== 0) throw new Error(`kubectl ${args.join(' ')} failed: ${stderr}`);
    return stdout;
  }

  /** Leaves the control plane ready for another installation. */
  async remove(): Promise<void> {
    await Promise.all(this.replicas.map((replica) => replica.stop()));
    await this.plane.api.request('DELETE', `/apis/coordination.k8s.io/v1/namespaces/${this.namespace}/leases`);
    rmSync(this.folder, { recursive: true, force: true });
  }
}
