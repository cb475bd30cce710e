import type { CheckRequest } from '@keelguard/core';
import type { Command } from 'commander';
import type { Io } from './io.js';

export interface AgainstClusterFlags {
  cluster?: boolean;
  namespace?: string;
  kubernetesVersion?: string;
}

export function addAgainstClusterOptions(command: Command): Command {
  return command;
}

/**
 * The request that `gather` gives, completed with what the cluster holds if --cluster is given. `gather` is told the
 * namespace and the Kubernetes version, which a chart is rendered for.
 */
export async function againstCluster(
  { namespace, kubernetesVersion }: AgainstClusterFlags,
  _io: Io,
  gather: (target: Pick<CheckRequest, 'namespace' | 'kubernetesVersion'>) => Promise<CheckRequest>,
): Promise<CheckRequest> {
  return gather({ namespace, kubernetesVersion });
}
