// The manifests that deploy the webhook.
import {
  applyEdits,
  configIn,
  type JsonObject,
  type KubeObject,
  ServerRules,
  type Source,
  UserError,
} from '@keelguard/core/for-kube';
import { DEFAULT_SERVICE_PORT } from '../registration/endpoint.js';
import { emptyConfiguration, type FailurePolicy, WEBHOOKS } from '../registration/webhooks.js';
import { DEFAULT_METRICS_PORT, DEFAULT_WEBHOOK_PORT } from '../service/ports.js';
import { accountWith, webhookRights } from './rights.js';

const NAME = 'keelguard-webhook';
const LABELS = { 'app.kubernetes.io/name': 'keelguard', 'app.kubernetes.io/component': 'webhook' };
const CONFIG_MAP = `${NAME}-config`;
const CONFIG_FOLDER = '/etc/keelguard';
const CONFIG_FILE = 'keelguard.yaml';
const NO_CONFIG = 'apiVersion: keelguard.dev/v1alpha1\nkind: Config\n';
const MAX_CONFIG_BYTES = 2 ** 20 - CONFIG_FILE.length;
const USER_ID = 65_532;

export interface InstallOptions {
  image: string;
  namespace: string;
  config: Source | undefined;
  failurePolicy?: FailurePolicy;
  warnOnly?: boolean;
}

/** @throws UserError for a bad config */
export function webhookManifests(options: InstallOptions): KubeObject[] {
  const { namespace, config } = options;
  const rules = new ServerRules(configIn(config));
  if (config && Buffer.byteLength(config.text) > MAX_CONFIG_BYTES)
    throw new UserError(`${config.file} is larger than the 1 MiB that a ConfigMap can hold`);
  const metadata = { name: NAME, namespace, labels: LABELS };
  // Deleting what is printed must not take a Namespace that the cluster came with.
  const isBuiltIn = namespace === 'default' || /^kube-(?:system|public|node-lease)$/.test(namespace);
  return [
    ...(isBuiltIn ? [] : [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }]),
    ...accountWith(webhookRights(rules, namespace), metadata),
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { ...metadata, name: CONFIG_MAP },
      data: { [CONFIG_FILE]: config?.text ?? NO_CONFIG },
    },
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: { selector: LABELS, ports: [{ name: 'https', port: DEFAULT_SERVICE_PORT, targetPort: 'https' }] },
    },
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: {
        replicas: 2,
        selector: { matchLabels: LABELS },
        strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } },
        template: { metadata: { labels: LABELS }, spec: podSpec(options) },
      },
    },
    {
      apiVersion: 'policy/v1',
      kind: 'PodDisruptionBudget',
      metadata,
      spec: { minAvailable: 1, unhealthyPodEvictionPolicy: 'AlwaysAllow', selector: { matchLabels: LABELS } },
    },
    ...WEBHOOKS.map((webhook) =>
      applyEdits(emptyConfiguration(webhook, { service: { namespace, name: NAME } }, namespace), [
        { path: ['metadata', 'labels'], value: LABELS },
      ]),
    ),
  ];
}

function podSpec({ image, namespace, failurePolicy, warnOnly }: InstallOptions): JsonObject {
  const probe = (path: string): JsonObject => ({ httpGet: { path, port: 'metrics' }, timeoutSeconds: 5 });
  return {
    serviceAccountName: NAME,
    nodeSelector: { 'kubernetes.io/os': 'linux' },
    securityContext: {
      runAsNonRoot: true,
      runAsUser: USER_ID,
      runAsGroup: USER_ID,
      seccompProfile: { type: 'RuntimeDefault' },
    },
    topologySpreadConstraints: [
      {
        maxSkew: 1,
        topologyKey: 'kubernetes.io/hostname',
        whenUnsatisfiable: 'ScheduleAnyway',
        labelSelector: { matchLabels: LABELS },
      },
    ],
    containers: [
      {
        name: 'webhook',
        image,
        command: [NAME],
        args: [
          `--config=${CONFIG_FOLDER}/${CONFIG_FILE}`,
          `--namespace=${namespace}`,
          `--service=${namespace}/${NAME}`,
          // Long enough for every node to take a pod out of the Service.
          '--shutdown-delay=10s',
          ...(failurePolicy ? [`--failure-policy=${failurePolicy}`] : []),
          ...(warnOnly ? ['--warn-only'] : []),
        ],
        ports: [
          { name: 'https', containerPort: DEFAULT_WEBHOOK_PORT },
          { name: 'metrics', containerPort: DEFAULT_METRICS_PORT },
        ],
        readinessProbe: { ...probe('/readyz'), periodSeconds: 2 },
        livenessProbe: { ...probe('/healthz'), periodSeconds: 10, failureThreshold: 6 },
        resources: { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '512Mi' } },
        securityContext: {
          allowPrivilegeEscalation: false,
          readOnlyRootFilesystem: true,
          capabilities: { drop: ['ALL'] },
        },
        // A whole folder, since a single mounted file is never updated.
        volumeMounts: [{ name: 'config', mountPath: CONFIG_FOLDER, readOnly: true }],
      },
    ],
    volumes: [{ name: 'config', configMap: { name: CONFIG_MAP } }],
  };
}
