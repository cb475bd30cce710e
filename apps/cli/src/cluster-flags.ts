import { parsedAs, parseNamespace } from '@keelguard/core';
import type { Command } from 'commander';

export interface ClusterFlags {
  kubeconfig?: string;
  context?: string;
  namespace?: string;
}

/** What every command that reaches a cluster takes. */
export function addClusterOptions(command: Command, namespaceUse: string): Command {
  return command
    .option('--kubeconfig <file>', 'default: KUBECONFIG, else ~/.kube/config')
    .option('--context <name>', "default: the kubeconfig's current one")
    .option(
      '-n, --namespace <namespace>',
      `${namespaceUse}; default: the context's`,
      parsedAs('--namespace', parseNamespace),
    );
}
