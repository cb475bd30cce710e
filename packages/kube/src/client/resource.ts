import { groupOf } from '@keelguard/core/object/identity';

/** A kind at one API version, as the server has it. */
export interface Resource {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
}

export const CONFIG_MAPS: Resource = { apiVersion: 'v1', kind: 'ConfigMap', plural: 'configmaps', namespaced: true };
export const SECRETS: Resource = { apiVersion: 'v1', kind: 'Secret', plural: 'secrets', namespaced: true };
export const LEASES: Resource = {
  apiVersion: 'coordination.k8s.io/v1',
  kind: 'Lease',
  plural: 'leases',
  namespaced: true,
};
export const DEPLOYMENTS: Resource = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  plural: 'deployments',
  namespaced: true,
};
export const CRDS: Resource = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  plural: 'customresourcedefinitions',
  namespaced: false,
};

/** As kubectl takes it: `pods` or `deployments.apps`. */
export function qualifiedPlural({ apiVersion, plural }: Resource): string {
  const group = groupOf(apiVersion);
  return group ? `${plural}.${group}` : plural;
}

/** One object on the server. */
export interface Address {
  resource: Resource;
  /** Empty for a cluster-scoped object. */
  namespace: string;
  name: string;
}

/** From a watch's key. */
export function addressAt(resource: Resource, key: string): Address {
  const slash = key.indexOf('/');
  return { resource, namespace: key.slice(0, slash), name: key.slice(slash + 1) };
}

/** `api/v1` or `apis/apps/v1` */
export function groupVersionPath(apiVersion: string): string {
  return `${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}`;
}

/** With no namespace, that of the whole cluster. */
export function collectionPath({ apiVersion, plural, namespaced }: Resource, namespace: string): string {
  const scope = namespaced && namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return `/${groupVersionPath(apiVersion)}${scope}/${plural}`;
}

export function objectPath({ resource, namespace, name }: Address): string {
  return `${collectionPath(resource, namespace)}/${encodeURIComponent(name)}`;
}
