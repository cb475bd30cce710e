import { parseNamespace } from '@keelguard/core/object/namespace';
import { parsedAs } from '@keelguard/core/object/user-error';
import type { Command } from 'commander';

export interface ClusterFlags {
  kubeconfig?: string;
  context?: string;
  namespace?: string;
}

export function addConnectionOptions(command: Command): Command {
  return command
    .option('--kubeconfig <file>', 'default: KUBECONFIG, else ~/.kube/config')
    .option('--context <name>', "default: the kubeconfig's current one");
}

/** What every command that reaches a cluster takes. */
export function addClusterOptions(command: Command, namespaceUse: string): Command {
  return addConnectionOptions(command).option(
    '-n, --namespace <namespace>',
    `${namespaceUse}; default: the context's`,
    parsedAs('--namespace', parseNamespace),
  );
}
