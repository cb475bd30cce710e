import type { KubeObject } from '../../object/identity.js';
import { CRD_KIND, versionOf } from '../../object/identity.js';
import type { JsonObject } from '../../object/json.js';
import { isObject, listAt, stringAt, valueAt } from '../../object/json.js';
import type { ResourceFacts } from '../../object/rule.js';
import { CustomVersion } from './custom-version.js';
import type { Structural } from './structural.js';

/** What a CRD defines. */
export interface CustomKind {
  group: string;
  kind: string;
  namespaced: boolean;
  resource: ResourceFacts;
  /** The served ones, by name. */
  versions: Map<string, CustomVersion>;
}

/** Undefined unless the object is a CRD that names a kind and has a schema for each version, as the server demands. */
export function customKindOf(object: KubeObject): CustomKind | undefined {
  if (object.kind !== CRD_KIND || object.apiVersion !== 'apiextensions.k8s.io/v1') return undefined;
  const group = stringAt(object, 'spec', 'group');
  const kind = stringAt(object, 'spec', 'names', 'kind');
  const versions = listAt(object, 'spec', 'versions');
  const hasSchemas =
    versions.length > 0 && versions.every((version) => isObject(valueAt(version, 'schema', 'openAPIV3Schema')));
  if (!group || !kind || !hasSchemas) return undefined;
  const served = versions.filter((version) => valueAt(version, 'served') === true);
  return {
    group,
    kind,
    namespaced: stringAt(object, 'spec', 'scope') !== 'Cluster',
    resource: {
      plural: stringAt(object, 'spec', 'names', 'plural'),
      versions: served.map((version) => stringAt(version, 'name')),
      versionsAreAlike: stringAt(object, 'spec', 'conversion', 'strategy') !== 'Webhook',
    },
    versions: new Map(served.map((version) => [stringAt(version, 'name'), new CustomVersion(version)])),
  };
}

/** At a version that is not served, another's schema still tells which fields are passwords. */
export function schemaOf(object: JsonObject, custom: CustomKind | undefined): Structural | undefined {
  const version = custom?.versions.get(versionOf(stringAt(object, 'apiVersion')));
  return (version ?? custom?.versions.values().next().value)?.schema;
}
