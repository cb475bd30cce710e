// The controller, installed on a control plane.
import type { ControlPlane } from '../control-plane.js';
import type { FileTree } from '../scratch.js';
import { Deployed } from '../servers/deployed.js';
import { ServerProcess } from '../servers/process.js';

export class ControllerInstallation extends Deployed<ServerProcess> {
  static async create(
    plane: ControlPlane,
    config = '',
    flags: string[] = [],
    files: FileTree = {},
  ): Promise<ControllerInstallation> {
    const self = new ControllerInstallation(plane, 'controller');
    self.env.PATH = process.env.PATH;
    await self.apply(config, flags, files);
    await self.kubectl(['wait', '--for=condition=Established', 'crd', '--all']);
    return self;
  }

  /** Starts a replica, and waits until it is the leader. */
  async lead(args: string[] = [], cluster?: object): Promise<ServerProcess> {
    const replica = await this.launch(args, cluster);
    await replica.logged(/^leading$/);
    return replica;
  }

  protected spawn(args: string[]): ServerProcess {
    return new ServerProcess('keelguard-controller', args, { cwd: this.folder, env: this.env });
  }
}
