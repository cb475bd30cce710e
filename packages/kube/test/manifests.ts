export const object = (apiVersion, kind, name, rest = {}, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
  ...rest,
});

export const configMap = (name, data = {}, metadata = {}) => object('v1', 'ConfigMap', name, { data }, metadata);
export const configMaps = (count) => Array.from({ length: count }, (_, index) => configMap(`c${index}`));
export const secret = (name, stringData = {}, rest = {}) => object('v1', 'Secret', name, { stringData, ...rest });
export const namespace = (name) => object('v1', 'Namespace', name);
export const role = (name, metadata = {}) => object('rbac.authorization.k8s.io/v1', 'Role', name, {}, metadata);

export const annotated = (manifest, annotations) => ({ ...manifest, metadata: { ...manifest.metadata, annotations } });
export const within = (namespace, manifest) => ({ ...manifest, metadata: { ...manifest.metadata, namespace } });

const template = (image, spec = {}) => ({
  metadata: { labels: { run: 'web' } },
  spec: { containers: [{ name: 'web', image }], ...spec },
});

export const deployment = (name, spec = {}) =>
  object('apps/v1', 'Deployment', name, {
    spec: { selector: { matchLabels: { run: 'web' } }, template: template('web:1'), ...spec },
  });

export const statefulSet = (name, serviceName, whenDeleted) => ({
  ...deployment(name, { serviceName, persistentVolumeClaimRetentionPolicy: { whenDeleted } }),
  kind: 'StatefulSet',
});

export const job = (name, image, restartPolicy = 'Never') =>
  object('batch/v1', 'Job', name, { spec: { template: template(image, { restartPolicy }) } });

export const claim = (name, storageClassName = 'fast') =>
  object('v1', 'PersistentVolumeClaim', name, {
    spec: { accessModes: ['ReadWriteOnce'], storageClassName, resources: { requests: { storage: '1Gi' } } },
  });

export const autoscaler = (name, apiVersion = 'autoscaling/v2') =>
  object(apiVersion, 'HorizontalPodAutoscaler', name, {
    spec: { maxReplicas: 9, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name } },
  });

export function crd(
  group,
  { kind = 'Widget', versions = ['v1'], unserved = [], spec = { size: { type: 'integer' } } } = {},
) {
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object', properties: spec } } } };
  const plural = `${kind.toLowerCase()}s`;
  return object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', `${plural}.${group}`, {
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [...versions, ...unserved].map((name, index) => ({
        name,
        served: versions.includes(name),
        storage: index === 0,
        schema,
      })),
    },
  });
}

export const widget = (group, name, spec = {}, version = 'v1') =>
  object(`${group}/${version}`, 'Widget', name, { spec });
