import { groupOf, type KubeObject } from '@keelguard/core/object/identity';
import type { apiextensions, apps, core, meta } from '@keelguard/core/release/types';

/** An object as the API server gives it. Unlike a manifest's, its shape is certain, though an empty value may be null. */
export type LiveObject<Shape = { metadata: meta.ObjectMeta }> = KubeObject & Shape;

export type ConfigMap = LiveObject<core.ConfigMap>;
export type Secret = LiveObject<core.Secret>;
export type Pod = LiveObject<core.Pod>;
export type Deployment = LiveObject<apps.Deployment>;
export type ReplicaSet = LiveObject<apps.ReplicaSet>;
export type Crd = LiveObject<apiextensions.CustomResourceDefinition>;

/** A kind at one API version, as the server has it. */
export interface Resource<Live = LiveObject> {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  /** Never set: it gives the type of what the client reads from this resource. */
  objectType?: Live;
}

export function namespacedResource<Live = LiveObject>(
  apiVersion: string,
  kind: string,
  plural: string,
): Resource<Live> {
  return { apiVersion, kind, plural, namespaced: true };
}

export function clusterResource<Live = LiveObject>(apiVersion: string, kind: string, plural: string): Resource<Live> {
  return { apiVersion, kind, plural, namespaced: false };
}

export const CONFIG_MAPS = namespacedResource<ConfigMap>('v1', 'ConfigMap', 'configmaps');
export const SECRETS = namespacedResource<Secret>('v1', 'Secret', 'secrets');
export const PODS = namespacedResource<Pod>('v1', 'Pod', 'pods');
export const LEASES = namespacedResource('coordination.k8s.io/v1', 'Lease', 'leases');
export const DEPLOYMENTS = namespacedResource<Deployment>('apps/v1', 'Deployment', 'deployments');
export const REPLICA_SETS = namespacedResource<ReplicaSet>('apps/v1', 'ReplicaSet', 'replicasets');
export const CRDS = clusterResource<Crd>(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
  'customresourcedefinitions',
);

/** As kubectl takes it: `pods` or `deployments.apps`. */
export function qualifiedPlural({ apiVersion, plural }: Resource): string {
  const group = groupOf(apiVersion);
  return group ? `${plural}.${group}` : plural;
}

/** One object on the server. */
export interface Address<Live = LiveObject> {
  resource: Resource<Live>;
  /** Empty for a cluster-scoped object. */
  namespace: string;
  name: string;
}

/** The address of the object that a watch knows by this key. */
export function addressAt<Live>(resource: Resource<Live>, key: string): Address<Live> {
  const slash = key.indexOf('/');
  return { resource, namespace: key.slice(0, slash), name: key.slice(slash + 1) };
}

/** `api/v1` or `apis/apps/v1` */
export function groupVersionPath(apiVersion: string): string {
  return `${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}`;
}

/** With no namespace, the path of the whole cluster's objects. */
export function collectionPath({ apiVersion, plural, namespaced }: Resource<unknown>, namespace: string): string {
  const scope = namespaced && namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return `/${groupVersionPath(apiVersion)}${scope}/${plural}`;
}

export function objectPath({ resource, namespace, name }: Address<unknown>): string {
  return `${collectionPath(resource, namespace)}/${encodeURIComponent(name)}`;
}
