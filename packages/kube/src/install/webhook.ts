// The manifests that deploy the webhook.

import type { ServerRules } from '@keelguard/core/engine/server-rules';
import { applyEdits } from '@keelguard/core/object/edit';
import type { KubeObject } from '@keelguard/core/object/identity';
import { DEFAULT_SERVICE_PORT } from '../registration/endpoint.js';
import { emptyConfiguration, WEBHOOKS } from '../registration/webhooks.js';
import { DEFAULT_WEBHOOK_PORT } from '../service/ports.js';
import { webhookRights } from './rights.js';
import { ServerManifests, type ServerOptions } from './server.js';

export function webhookManifests(rules: ServerRules, options: ServerOptions): KubeObject[] {
  const { namespace, failurePolicy, warnOnly } = options;
  const server = new ServerManifests('webhook', options);
  const { name, labels, metadata } = server;
  return [
    ...server.accountAndConfig(webhookRights(rules, namespace)),
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: { selector: labels, ports: [{ name: 'https', port: DEFAULT_SERVICE_PORT, targetPort: 'https' }] },
    },
    server.deployment({
      args: [
        `--service=${namespace}/${name}`,
        // Long enough for every node to take a pod out of the Service.
        '--shutdown-delay=10s',
        ...(failurePolicy ? [`--failure-policy=${failurePolicy}`] : []),
        ...(warnOnly ? ['--warn-only'] : []),
      ],
      watchesConfig: true,
      // For its copy of the ConfigMap.
      volumeMounts: [{ name: 'scratch', mountPath: '/tmp' }],
      volumes: [{ name: 'scratch', emptyDir: {} }],
      ports: [{ name: 'https', containerPort: DEFAULT_WEBHOOK_PORT }],
      resources: { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '512Mi' } },
    }),
    {
      apiVersion: 'policy/v1',
      kind: 'PodDisruptionBudget',
      metadata,
      spec: { minAvailable: 1, unhealthyPodEvictionPolicy: 'AlwaysAllow', selector: { matchLabels: labels } },
    },
    ...WEBHOOKS.map((webhook) =>
      applyEdits(emptyConfiguration(webhook, { service: { namespace, name } }, namespace), [
        { path: ['metadata', 'labels'], value: labels },
      ]),
    ),
  ];
}
