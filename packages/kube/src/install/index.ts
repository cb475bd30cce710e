// What `keelguard install` prints.

import { ServerRules } from '@keelguard/core/engine/server-rules';
import type { LoadedConfig } from '@keelguard/core/host/config/load';
import { packConfig } from '@keelguard/core/host/config/pack';
import type { KubeObject } from '@keelguard/core/object/identity';
import { auditRules } from '../audit/rules.js';
import type { ServerName } from '../inventory/kind-rights.js';
import { controllerManifests } from './controller.js';
import { INSTALLED_LABELS, type ServerOptions } from './server.js';
import { webhookManifests } from './webhook.js';

export { parseProtocols } from '../sources/remote.js';
export { OWN_CRDS } from './controller.js';
export type { ServerName };

export type InstallOptions = Omit<ServerOptions, 'configFiles'> & { config: LoadedConfig };

/** @throws UserError for a config that no ConfigMap can hold */
export function manifestsFor(servers: readonly ServerName[], { config, ...given }: InstallOptions): KubeObject[] {
  const options = { ...given, configFiles: packConfig(config) };
  const { namespace } = options;
  // Deleting what is printed must not take a Namespace that the cluster came with.
  const isBuiltIn = namespace === 'default' || /^kube-(?:system|public|node-lease)$/.test(namespace);
  return [
    ...(isBuiltIn
      ? []
      : [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, labels: INSTALLED_LABELS } }]),
    ...(servers.includes('controller') ? controllerManifests(auditRules(config.config), options) : []),
    // Last, since it intercepts writes once it runs.
    ...(servers.includes('webhook') ? webhookManifests(new ServerRules(config.config), options) : []),
  ];
}
