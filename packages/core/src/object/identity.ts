import { isObject, type JsonObject, stringAt } from './json.js';

export const CRD_KIND = 'CustomResourceDefinition';
export const CRD = 'CustomResourceDefinition.apiextensions.k8s.io';

/** Only the two type fields are certain: the rest is whatever the user wrote, and rules must survive any shape. */
export interface KubeObject extends JsonObject {
  apiVersion: string;
  kind: string;
}

/** Never the API version: one object is served under several. */
export interface Identity {
  group: string;
  kind: string;
  /** Empty for a cluster-scoped object. */
  namespace: string;
  /** Empty for an object whose name the server generates. */
  name: string;
}

export function isKubeObject(value: unknown): value is KubeObject {
  return isObject(value) && stringAt(value, 'apiVersion') !== '' && stringAt(value, 'kind') !== '';
}

/** The identity as it is written, with no default namespace filled in. */
export function identityOf(object: KubeObject): Identity {
  return {
    group: groupOf(object.apiVersion),
    kind: object.kind,
    namespace: stringAt(object, 'metadata', 'namespace'),
    name: stringAt(object, 'metadata', 'name'),
  };
}

export function groupOf(apiVersion: string): string {
  const slash = apiVersion.indexOf('/');
  return slash < 0 ? '' : apiVersion.slice(0, slash);
}

export function versionOf(apiVersion: string): string {
  return apiVersion.slice(apiVersion.indexOf('/') + 1);
}

/** `Deployment.apps`, or `Pod` in the core group. */
export function groupKind({ group, kind }: { group: string; kind: string }): string {
  return group ? `${kind}.${group}` : kind;
}

export function typeOf({ apiVersion, kind }: { apiVersion: string; kind: string }): { group: string; kind: string } {
  return { group: groupOf(apiVersion), kind };
}

export function groupKindOf(object: { apiVersion: string; kind: string }): string {
  return groupKind(typeOf(object));
}

export function identityKey(id: Identity): string {
  return [groupKind(id), id.namespace, id.name].join('/');
}

export function parseIdentityKey(key: string): Identity {
  const [, kind = '', group = '', namespace = '', name = ''] = /^([^./]*)\.?([^/]*)\/([^/]*)\/(.*)$/s.exec(key) ?? [];
  return { group, kind, namespace, name };
}

/** `Deployment shop/web` */
export function describeObject({ kind, namespace, name }: { kind: string; namespace?: string; name?: string }): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name || '(no name)'}`;
}

/** How a report names an object. */
export interface Heading {
  apiVersion: string;
  kind: string;
  /** Only if the manifest or the user gave one. */
  namespace?: string;
  name?: string;
}
