// What `keelguard install` prints.
import { configIn, type KubeObject, ServerRules, UserError } from '@keelguard/core/for-kube';
import { type ControllerOptions, controllerManifests } from './controller.js';
import { CONFIG_FILE, type ServerName } from './server.js';
import { type WebhookOptions, webhookManifests } from './webhook.js';

export { parseProtocols } from '../sources/remote.js';
export { OWN_CRDS } from './controller.js';
export type { ServerName };

const MAX_CONFIG_BYTES = 2 ** 20 - CONFIG_FILE.length;

export type InstallOptions = WebhookOptions & ControllerOptions;

/** @throws UserError for a bad config */
export function manifestsFor(servers: readonly ServerName[], options: InstallOptions): KubeObject[] {
  const { namespace, config } = options;
  const rules = new ServerRules(configIn(config));
  if (config && Buffer.byteLength(config.text) > MAX_CONFIG_BYTES)
    throw new UserError(`${config.file} is larger than the 1 MiB that a ConfigMap can hold`);
  // Deleting what is printed must not take a Namespace that the cluster came with.
  const isBuiltIn = namespace === 'default' || /^kube-(?:system|public|node-lease)$/.test(namespace);
  return [
    ...(isBuiltIn ? [] : [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }]),
    ...(servers.includes('controller') ? controllerManifests(rules, options) : []),
    // Last, since it intercepts writes once it runs.
    ...(servers.includes('webhook') ? webhookManifests(rules, options) : []),
  ];
}
