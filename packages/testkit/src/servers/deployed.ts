// What `keelguard install` prints for one server, applied to a control plane that has no nodes. Processes stand in for its pods.
import { execFileSync } from 'node:child_process';
import { rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ControlPlane } from '../control-plane.js';
import { type FileTree, writeTemporaryTree } from '../scratch.js';
import { ConfigVolume } from './config-volume.js';
import { builtProgram, type ServerProcess } from './process.js';

const CONFIG_FILE = 'keelguard.yaml';
/** Most tests install one of a few configs. */
const printedByInput = new Map<string, string>();

interface Deployment {
  spec: { template: { spec: { containers: { args: string[] }[] } } };
}

export abstract class Deployed<Replica extends ServerProcess> {
  readonly namespace = 'keelguard-system';
  readonly replicas: Replica[] = [];
  readonly folder = writeTemporaryTree();
  /** Of the replicas that start from now on. */
  env: NodeJS.ProcessEnv = { TMPDIR: this.folder };
  readonly #volume = new ConfigVolume(this.folder);
  #written: FileTree = {};
  #token = '';

  protected constructor(
    protected readonly plane: ControlPlane,
    private readonly server: string,
  ) {}

  protected abstract spawn(args: string[]): Replica;

  /** Applies what is printed for the config and the files beside it, and mounts the ConfigMap of that. */
  async apply(config: string, flags: string[] = [], files: FileTree = {}): Promise<void> {
    await this.applyUnmounted(config, flags, files);
    const { data } = await this.plane.api.get<{ data: FileTree }>(this.configMap);
    this.#volume.update(data);
    this.#token ||= (await this.kubectl(['create', 'token', `keelguard-${this.server}`])).trim();
  }

  /** As in the minute that a kubelet takes to update a volume. */
  async applyUnmounted(config: string, flags: string[] = [], files: FileTree = {}): Promise<void> {
    this.#written = { ...files, [CONFIG_FILE]: config };
    await this.applyText(this.print(flags));
  }

  /** Reading the server's OpenAPI would take kubectl nine tenths of its time. The tests of `install` apply strictly. */
  async applyText(manifests: string): Promise<void> {
    await this.kubectl(['apply', '--validate=false', '--openapi-patch=false', '-f', '-'], manifests);
  }

  /** Its path in the API. */
  get configMap(): string {
    return `/api/v1/namespaces/${this.namespace}/configmaps/keelguard-${this.server}-config`;
  }

  /** For the latest config. Its files are gone afterwards, so a server has only what was printed. */
  print(flags: string[] = []): string {
    const args = [builtProgram('keelguard'), 'install', this.server, '--image', 'keelguard:test', ...flags];
    const input = JSON.stringify([args, this.#written]);
    const cwd = writeTemporaryTree(this.#written);
    try {
      const output = printedByInput.get(input) ?? execFileSync(process.execPath, args, { cwd, encoding: 'utf8' });
      printedByInput.set(input, output);
      return output;
    } finally {
      rmSync(cwd, { recursive: true });
    }
  }

  /** Changes the ConfigMap, and not the rights. */
  async editConfig(config: string, files: FileTree = {}): Promise<void> {
    this.mountConfig(config, files);
    const patch = [{ op: 'replace', path: '/data', value: this.#written }];
    const { status, body } = await this.plane.api.request(
      'PATCH',
      this.configMap,
      patch,
      'application/json-patch+json',
    );
    if (status !== 200) throw new Error(`the ConfigMap was not changed: ${body}`);
  }

  /** Changes only the files, which a replica with `--config` reads. */
  mountConfig(config: string, files: FileTree = {}): void {
    this.#written = { ...files, [CONFIG_FILE]: config };
    this.#volume.update(this.#written);
  }

  /** Gives a way to put the clocks of the replicas that start from now on ahead. Their timers keep to real time. */
  adjustableClock(): { skip(milliseconds: number): void } {
    const file = join(this.folder, 'skipped-time');
    writeFileSync(file, '');
    this.env.NODE_OPTIONS = `--import=${new URL(`clock.mjs?${new URLSearchParams({ file })}`, import.meta.url)}`;
    return { skip: (milliseconds) => truncateSync(file, statSync(file).size + milliseconds) };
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
    const printed = spec.template.spec.containers[0]?.args
      .filter((arg) => !(arg.startsWith('--config-map=') && args.includes('--config')))
      .map((arg) => arg.replace('/etc/keelguard', this.folder));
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
