// The manifests that deploy the controller.

import type { ServerRules } from '@keelguard/core/engine/server-rules';
import type { KubeObject } from '@keelguard/core/object/identity';
import { OWN_KINDS } from '@keelguard/core/schema/own/index';
import { controllerRights } from './rights.js';
import { ServerManifests, type ServerOptions } from './server.js';

export const OWN_CRDS: readonly KubeObject[] = OWN_KINDS.map(({ crd }) => crd);

export function controllerManifests(rules: ServerRules, options: ServerOptions): KubeObject[] {
  const { namespace, allowGitProtocols } = options;
  const server = new ServerManifests('controller', options);
  return [
    ...OWN_CRDS,
    ...server.accountAndConfig(controllerRights(rules, namespace)),
    server.deployment({
      args: allowGitProtocols ? [`--allow-git-protocols=${allowGitProtocols.join(',')}`] : [],
      // The limit has room for the processes of the syncs.
      resources: { requests: { cpu: '100m', memory: '256Mi' }, limits: { memory: '2Gi' } },
      volumeMounts: [{ name: 'checkouts', mountPath: '/tmp' }],
      volumes: [{ name: 'checkouts', emptyDir: { sizeLimit: '4Gi' } }],
      // The pod's first process then reaps the helpers of a git that was killed, which Node does not.
      shareProcessNamespace: true,
    }),
  ];
}
