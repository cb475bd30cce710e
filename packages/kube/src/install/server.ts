// What the manifests of both servers have in common.

import { PACKED_CONFIG } from '@keelguard/core/host/config/pack';
import { INSTALLED_LABEL } from '@keelguard/core/labels/spared/signs';
import type { KubeObject } from '@keelguard/core/object/identity';
import type { JsonObject } from '@keelguard/core/object/json';
import type { Right } from '../client/rights.js';
import { aggregationLabel, type ServerName } from '../inventory/kind-rights.js';
import type { FailurePolicy } from '../registration/webhooks.js';
import { DEFAULT_METRICS_PORT } from '../service/ports.js';
import { type AccountMetadata, accountWith, aggregatedRole } from './account.js';

const CONFIG_FOLDER = '/etc/keelguard';
const USER_ID = 65_532;

/** By these, and a name that begins with `keelguard-`, a requirement knows Keelguard's own objects. */
export const INSTALLED_LABELS: JsonObject = Object.fromEntries([INSTALLED_LABEL]);

export interface ServerOptions {
  image: string;
  namespace: string;
  /** The text of each file, by its name. */
  configFiles: Record<string, string>;
  allowGitProtocols?: readonly string[];
  failurePolicy?: FailurePolicy;
  warnOnly?: boolean;
}

/** What differs between the pods of the two servers. */
export interface PodParts {
  args: string[];
  /** The server reads its ConfigMap through the API, so that is not mounted. */
  watchesConfig?: boolean;
  resources: JsonObject;
  ports?: JsonObject[];
  volumeMounts?: JsonObject[];
  volumes?: JsonObject[];
  shareProcessNamespace?: boolean;
}

export class ServerManifests {
  readonly name: string;
  readonly labels: JsonObject;
  readonly metadata: AccountMetadata;

  constructor(
    private readonly server: ServerName,
    private readonly options: ServerOptions,
  ) {
    this.name = `keelguard-${server}`;
    this.labels = { ...INSTALLED_LABELS, 'app.kubernetes.io/component': server };
    this.metadata = { name: this.name, namespace: options.namespace, labels: this.labels };
  }

  accountAndConfig(rights: readonly Right[]): KubeObject[] {
    const { metadata } = this;
    const data = this.options.configFiles;
    return [
      ...accountWith(rights, metadata),
      // Printed even with no wildcard, or deleting these manifests would miss the role that an earlier config needed.
      ...aggregatedRole(metadata, aggregationLabel(this.server)),
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { ...metadata, name: `${this.name}-config` }, data },
    ];
  }

  deployment(parts: PodParts): KubeObject {
    const { metadata, labels } = this;
    return {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: {
        replicas: 2,
        selector: { matchLabels: labels },
        strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } },
        template: { metadata: { labels }, spec: this.#podSpec(parts) },
      },
    };
  }

  #podSpec({
    args,
    watchesConfig,
    resources,
    ports = [],
    volumeMounts = [],
    volumes = [],
    shareProcessNamespace,
  }: PodParts): JsonObject {
    const { name, labels } = this;
    const { image, namespace } = this.options;
    const config = watchesConfig
      ? { flag: `--config-map=${name}-config`, mounts: [], volumes: [] }
      : {
          flag: `--config=${CONFIG_FOLDER}/${PACKED_CONFIG}`,
          // A whole folder, since a single mounted file is never updated.
          mounts: [{ name: 'config', mountPath: CONFIG_FOLDER, readOnly: true }],
          volumes: [{ name: 'config', configMap: { name: `${name}-config` } }],
        };
    const probe = (path: string): JsonObject => ({ httpGet: { path, port: 'metrics' }, timeoutSeconds: 5 });
    return {
      serviceAccountName: name,
      shareProcessNamespace,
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
          labelSelector: { matchLabels: labels },
        },
      ],
      containers: [
        {
          name: this.server,
          image,
          command: [name],
          args: [config.flag, `--namespace=${namespace}`, ...args],
          ports: [...ports, { name: 'metrics', containerPort: DEFAULT_METRICS_PORT }],
          readinessProbe: { ...probe('/readyz'), periodSeconds: 2 },
          livenessProbe: { ...probe('/healthz'), periodSeconds: 10, failureThreshold: 6 },
          resources,
          securityContext: {
            allowPrivilegeEscalation: false,
            readOnlyRootFilesystem: true,
            capabilities: { drop: ['ALL'] },
          },
          volumeMounts: [...config.mounts, ...volumeMounts],
        },
      ],
      volumes: [...config.volumes, ...volumes],
    };
  }
}
