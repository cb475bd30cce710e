import { invalid, type RuleFinding, under } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { isInt32, isNumeric, isObject, type Json, listAt, stringAt, valueAt } from '../../object/json.js';
import * as rules from '../../rules/kubernetes/decoding.js';
import { show } from '../../wording/show.js';
import type { Decoded } from '../schemas.js';
import { withDefaults } from './defaults.js';
import { mergeFindings } from './merge-findings.js';
import { compileStructural, type Structural } from './structural.js';
import { findUnknownFields, type MetadataDecoder } from './unknown-fields.js';
import { validateValue } from './validate.js';

export const CRD_KIND = 'CustomResourceDefinition';

/** What a CRD defines. */
export interface CustomKind {
  group: string;
  kind: string;
  namespaced: boolean;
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
    versions: new Map(served.map((version) => [stringAt(version, 'name'), new CustomVersion(version)])),
  };
}

export interface DecodeOptions {
  decodeMetadata: MetadataDecoder;
  minor: number;
  /** The stored version, with its defaults, if this is an update. */
  old?: KubeObject;
}

export class CustomVersion {
  #schema: Structural | undefined;

  constructor(private readonly definition: Json) {}

  get schema(): Structural {
    this.#schema ??= compileStructural(valueAt(this.definition, 'schema', 'openAPIV3Schema'));
    return this.#schema;
  }

  /** In the server's order: prune, default, drop the status, validate. */
  decode(written: KubeObject, { decodeMetadata }: DecodeOptions): Omit<Decoded, 'origin'> {
    const { schema } = this;
    const pruned = findUnknownFields(written, schema, decodeMetadata);
    let object = withDefaults(written, schema) as KubeObject;
    if ('status' in object && isObject(valueAt(this.definition, 'subresources', 'status'))) {
      const { status: _, ...rest } = object;
      object = rest;
    }
    const validate = (): RuleFinding[] =>
      mergeFindings(pruned, [...validateValue(object, schema), ...this.#checkScale(object)]);
    return { object, findings: pruned, validate };
  }

  #checkScale(object: KubeObject): RuleFinding[] {
    return ['specReplicasPath', 'statusReplicasPath'].flatMap((setting) => {
      const path = stringAt(this.definition, 'subresources', 'scale', setting).split('.').slice(1);
      const replicas = path.length > 0 ? valueAt(object, ...path) : undefined;
      if (replicas === undefined || (isInt32(replicas) && replicas >= 0)) return [];
      // Any other type is the schema's to refuse, if it describes the field.
      if (!isNumeric(replicas) && this.#typeAt(path) === 'integer') return [];
      return [
        under(
          rules.schema,
          invalid(path, `the value is ${show(replicas)}, but a count of replicas must be from 0 to 2147483647`),
        ),
      ];
    });
  }

  #typeAt(path: string[]): string | undefined {
    return path.reduce((schema, key) => schema?.properties.get(key), this.#schema)?.type;
  }
}
