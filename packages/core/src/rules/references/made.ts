// What well-known controllers make from other objects, and so is in no repository.
import { groupKind, type KubeObject } from '../../object/identity.js';
import { type Json, listAt, objectAt, stringAt, valueAt } from '../../object/json.js';
import { annotationOn } from '../../object/metadata.js';
import type { Index } from '../../object/rule.js';
import { claimTemplateNamesOf } from './pod-spec.js';
import { defineIndex, keyOf } from './reference.js';

/** The keys of a ConfigMap or a Secret, or null if only the cluster knows them. */
export type Keys = string[] | null;

interface Maker<Fact extends Json> {
  group: string;
  kind: string;
  /** Default: the maker's own. Empty for any. */
  namespace?: string;
  names(object: KubeObject, name: string): string[];
  fact?(object: KubeObject): Fact;
}

const ISSUER_ANNOTATIONS = ['cert-manager.io/issuer', 'cert-manager.io/cluster-issuer', 'kubernetes.io/tls-acme'];
const SERVING_CERTIFICATE = ['beta', 'alpha'].map((stage) => `service.${stage}.openshift.io/serving-cert-secret-name`);
/** Annotations and labels that ask a controller to add keys. */
const FILLING_MARK =
  /^(?:secret-generator\.v1\.mittwald\.de\/|replicator\.v1\.mittwald\.de\/replicate-from$|reflector\.v1\.k8s\.emberstack\.com\/reflects$|(?:service\.beta|config)\.openshift\.io\/inject-)/;

const ownName = (_: KubeObject, name: string): string[] => [name];
const nameAt =
  (...path: string[]) =>
  (object: KubeObject, name: string): string[] => [stringAt(object, 'spec', ...path) || name];
const suffixed =
  (...suffixes: string[]) =>
  (_: KubeObject, name: string): string[] =>
    suffixes.map((suffix) => `${name}-${suffix}`);
const textsOf = (list: Json[], field: string): string[] => list.map((item) => stringAt(item, field));

const BUNDLE = { group: 'trust.cert-manager.io', kind: 'Bundle', namespace: '' };
const BUCKET_CLAIM = { group: 'objectbucket.io', kind: 'ObjectBucketClaim', names: ownName };
const POSTGRES = { group: 'postgresql.cnpg.io', kind: 'Cluster' };
const PROMETHEUS = { group: 'monitoring.coreos.com', kind: 'Prometheus' };
const ALERTMANAGER = { group: 'monitoring.coreos.com', kind: 'Alertmanager' };
const KAFKA = { group: 'kafka.strimzi.io', kind: 'Kafka' };
const ELASTICSEARCH = { group: 'elasticsearch.k8s.elastic.co', kind: 'Elasticsearch' };
const CEPH = { group: 'ceph.rook.io', kind: 'CephCluster' };
const CANARY = { group: 'flagger.app', kind: 'Canary' };

export const madeSecrets = indexOfMade<Keys>('made-secrets', [
  { group: 'cert-manager.io', kind: 'Certificate', names: nameAt('secretName') },
  {
    group: 'networking.k8s.io',
    kind: 'Ingress',
    names: (ingress) => (asksForCertificates(ingress) ? textsOf(listAt(ingress, 'spec', 'tls'), 'secretName') : []),
  },
  { group: '', kind: 'Service', names: (service) => SERVING_CERTIFICATE.map((key) => annotationOn(service, key)) },
  { group: 'bitnami.com', kind: 'SealedSecret', names: ownName, fact: sealedKeysOf },
  { group: 'external-secrets.io', kind: 'ExternalSecret', names: nameAt('target', 'name'), fact: externalKeysOf },
  {
    group: 'external-secrets.io',
    kind: 'ClusterExternalSecret',
    namespace: '',
    names: (object, name) =>
      nameAt('externalSecretSpec', 'target', 'name')(object, stringAt(object, 'spec', 'externalSecretName') || name),
  },
  {
    group: 'secrets-store.csi.x-k8s.io',
    kind: 'SecretProviderClass',
    names: (object) => textsOf(listAt(object, 'spec', 'secretObjects'), 'secretName'),
  },
  ...['VaultStaticSecret', 'VaultDynamicSecret', 'VaultPKISecret'].map((kind) => ({
    group: 'secrets.hashicorp.com',
    kind,
    names: nameAt('destination', 'name'),
  })),
  { group: 'onepassword.com', kind: 'OnePasswordItem', names: ownName },
  { group: 'kafka.strimzi.io', kind: 'KafkaUser', names: ownName },
  { ...BUNDLE, names: (bundle, name) => (valueAt(bundle, 'spec', 'target', 'secret') ? [name] : []) },
  { ...POSTGRES, names: suffixed('app', 'superuser', 'ca', 'server', 'replication') },
  { ...KAFKA, names: suffixed('cluster-ca-cert', 'clients-ca-cert') },
  { ...ELASTICSEARCH, names: suffixed('es-elastic-user', 'es-http-certs-public') },
  { ...CEPH, names: () => ['rook-ceph-mon', 'rook-ceph-config'] },
  BUCKET_CLAIM,
]);

export const madeConfigMaps = indexOfMade<Keys>('made-config-maps', [
  { ...BUNDLE, names: (bundle, name) => (valueAt(bundle, 'spec', 'target', 'configMap') ? [name] : []) },
  { ...CEPH, names: () => ['rook-ceph-mon-endpoints'] },
  BUCKET_CLAIM,
]);

export const madeServices = indexOfMade<null>('made-services', [
  { ...PROMETHEUS, names: () => ['prometheus-operated'] },
  { ...ALERTMANAGER, names: () => ['alertmanager-operated'] },
  { ...ELASTICSEARCH, names: suffixed('es-http') },
  { ...CEPH, names: () => ['rook-ceph-mgr-dashboard'] },
  { group: 'kibana.k8s.elastic.co', kind: 'Kibana', names: suffixed('kb-http') },
  {
    ...CANARY,
    names(canary) {
      const name = stringAt(canary, 'spec', 'service', 'name') || stringAt(canary, 'spec', 'targetRef', 'name');
      return [name, ...suffixed('primary', 'canary')(canary, name)];
    },
  },
]);

/** By the name of a StatefulSet's claims without the ordinal. Any ordinal counts, since claims outlast their pods. */
export const madeClaims = indexOfMade<null>('made-claims', [
  {
    group: 'apps',
    kind: 'StatefulSet',
    names: (set, name) => claimTemplateNamesOf(set).map((claim) => `${claim}-${name}`),
  },
]);

/** By a `key=value` label of the pods that an operator makes. Their other labels and their ports are unknown. */
export const madePods = indexOfMade<null>('made-pods', [
  { ...PROMETHEUS, names: (_, name) => monitoringLabels('prometheus', name) },
  { ...ALERTMANAGER, names: (_, name) => monitoringLabels('alertmanager', name) },
  { group: 'monitoring.coreos.com', kind: 'ThanosRuler', names: (_, name) => monitoringLabels('thanos-ruler', name) },
  { ...POSTGRES, names: (_, name) => [`cnpg.io/cluster=${name}`] },
  { ...KAFKA, names: (_, name) => [`strimzi.io/cluster=${name}`] },
  { ...ELASTICSEARCH, names: (_, name) => [`elasticsearch.k8s.elastic.co/cluster-name=${name}`] },
  { ...CEPH, names: (cluster) => [`rook_cluster=${stringAt(cluster, 'metadata', 'namespace')}`] },
  { group: 'ceph.rook.io', kind: 'CephNFS', names: (_, name) => [`ceph_nfs=${name}`] },
  { group: 'ray.io', kind: 'RayCluster', names: (_, name) => [`ray.io/cluster=${name}`] },
  { group: 'kubevirt.io', kind: 'VirtualMachine', names: machineLabelsOf },
]);

/** Whether cert-manager makes the Secrets that this Ingress names. */
export function asksForCertificates(ingress: KubeObject): boolean {
  return ISSUER_ANNOTATIONS.some((key) => !['', 'false'].includes(annotationOn(ingress, key)));
}

export function isFilledByController(object: KubeObject): boolean {
  return ['annotations', 'labels'].some((field) =>
    Object.keys(objectAt(object, 'metadata', field)).some((key) => FILLING_MARK.test(key)),
  );
}

function indexOfMade<Fact extends Json>(name: string, makers: Maker<Fact>[]): Index<Fact | null> {
  const byKind = new Map(makers.map((maker) => [groupKind(maker), maker]));
  const kinds = makers.map(({ group, kind }) => ({ group, kind }));
  return defineIndex<Fact | null>(name, kinds, (object, id) => {
    const maker = byKind.get(groupKind(id));
    if (!maker) return [];
    const names = maker.names(object, id.name).filter(Boolean);
    return names.map((made) => [keyOf(maker.namespace ?? id.namespace, made), maker.fact?.(object) ?? null]);
  });
}

function sealedKeysOf(sealed: KubeObject): Keys {
  const maps = [objectAt(sealed, 'spec', 'encryptedData'), objectAt(sealed, 'spec', 'template', 'data')];
  const keys = maps.flatMap((map) => Object.keys(map));
  return keys.length > 0 ? keys : null;
}

function externalKeysOf(external: KubeObject): Keys {
  const target = objectAt(external, 'spec', 'target');
  const hasOthers =
    listAt(external, 'spec', 'dataFrom').length > 0 || target.template || target.creationPolicy === 'Merge';
  return hasOthers ? null : textsOf(listAt(external, 'spec', 'data'), 'secretKey');
}

function monitoringLabels(program: string, name: string): string[] {
  return [`${program}=${name}`, `app.kubernetes.io/name=${program}`];
}

function machineLabelsOf(machine: KubeObject): string[] {
  const labels = Object.entries(objectAt(machine, 'spec', 'template', 'metadata', 'labels'));
  const written = labels.flatMap(([key, value]) => (typeof value === 'string' ? [`${key}=${value}`] : []));
  return [...written, `vm.kubevirt.io/name=${stringAt(machine, 'metadata', 'name')}`];
}
