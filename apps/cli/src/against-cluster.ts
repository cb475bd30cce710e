import type { Config } from '@keelguard/core/config/config';
import { versionsToJudge } from '@keelguard/core/engine/ruleset';
import type { RenderTarget } from '@keelguard/core/host/render/request';
import { UserError } from '@keelguard/core/object/user-error';
import type { CheckRequest } from '@keelguard/core/workflows/check/check-files';
import { loadEach } from '@keelguard/core/workflows/load/load';
import type { LoadedCheck } from '@keelguard/kube';
import type { Command } from 'commander';
import { addConnectionOptions, type ClusterFlags } from './cluster-flags.js';
import { type Io, tell } from './io.js';

export interface AgainstClusterFlags extends ClusterFlags {
  cluster?: boolean;
  kubernetesVersion?: string[];
}

export function addAgainstClusterOptions(command: Command): Command {
  return addConnectionOptions(
    command.option('--cluster', 'read CRDs, policies, other objects, old versions and the version from the cluster'),
  );
}

/**
 * Loads what `gather` gives, and reads what the cluster holds if --cluster is given. `gather` is told the
 * namespace, and how to get from the config to the versions and APIs that a chart is rendered for.
 */
export async function againstCluster(
  { cluster, kubeconfig, context, namespace, kubernetesVersion: kubernetesVersions }: AgainstClusterFlags,
  io: Io,
  gather: (namespace: string | undefined, targetsFor: (config: Config) => RenderTarget[]) => Promise<CheckRequest>,
): Promise<LoadedCheck> {
  if (!cluster && (kubeconfig ?? context) !== undefined) {
    const flag = kubeconfig === undefined ? '--context' : '--kubeconfig';
    throw new UserError(`${flag} needs --cluster; without it, check reads no cluster`);
  }
  if (!cluster) {
    const versionsFor = (config?: Config): readonly string[] => versionsToJudge({ config, kubernetesVersions });
    const request = await gather(namespace, (config) =>
      versionsFor(config).map((kubernetesVersion) => ({ kubernetesVersion })),
    );
    return { inputs: loadEach(request, versionsFor(request.config)), settings: request, gaps: [] };
  }
  // A check with no cluster does not pay for loading a client.
  const { withClient, withoutRepeats, readClusterForCheck } = await import('@keelguard/kube');
  const warn = withoutRepeats((text) => tell(io, `warning: ${text}`));
  return withClient({ kubeconfig, context, env: io.env, cwd: io.cwd, onWarning: warn }, (client) =>
    readClusterForCheck(client, { namespace, kubernetesVersions, gather }),
  );
}
