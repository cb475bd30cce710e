// The webhook, installed on a control plane.
import type { ControlPlane } from '../control-plane.js';
import type { FileTree } from '../scratch.js';
import { Deployed } from '../servers/deployed.js';
import { type Balancer, startBalancer } from './balancer.js';
import { Replica } from './replica.js';

const NAME = 'keelguard-webhook';
const CONFIGURATIONS = ['validatingwebhookconfiguration/keelguard', 'mutatingwebhookconfiguration/keelguard'];

export class Installation extends Deployed<Replica> {
  private constructor(
    plane: ControlPlane,
    readonly balancer: Balancer,
  ) {
    super(plane, 'webhook');
  }

  static async create(
    plane: ControlPlane,
    config = '',
    flags: string[] = [],
    files: FileTree = {},
  ): Promise<Installation> {
    const balancer = await startBalancer(() => self.replicas.filter(({ isReady }) => isReady).map(({ port }) => port));
    const self: Installation = new Installation(plane, balancer);
    await self.apply(config, flags, files);

    // With no network for Services, a name for loopback and the balancer's port stand in.
    const spec = { type: 'ExternalName', externalName: 'localhost', clusterIP: null, clusterIPs: null };
    await plane.api.patch(`/api/v1/namespaces/${self.namespace}/services/${NAME}`, { spec });
    const patch = [{ op: 'replace', path: '/webhooks/0/clientConfig/service/port', value: balancer.port }];
    await self.kubectl(['patch', ...CONFIGURATIONS, '--type=json', '-p', JSON.stringify(patch)]);
    return self;
  }

  override async remove(): Promise<void> {
    await super.remove();
    await this.kubectl(['delete', '--ignore-not-found', ...CONFIGURATIONS, `service/${NAME}`, `secret/${NAME}-tls`]);
    await this.balancer.stop();
  }

  protected spawn(args: string[]): Replica {
    return new Replica(args, this.folder, this.env);
  }
}
