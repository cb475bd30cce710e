import { LIMITS } from '../../manifest/limits.js';
import { formatPath } from '../../object/field-path.js';
import { type FindingType, invalid, type RuleFinding, tooLong, under } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { isObject, type Json, type JsonObject, stringAt, valueAt } from '../../object/json.js';
import { isLive } from '../../object/live.js';
import * as rules from '../../rules/kubernetes/decoding.js';
import { deprecated } from '../../rules/kubernetes/subjects.js';
import type { Decoded } from '../schemas.js';
import { validateRules } from './cel/validate.js';
import { Correlation, RATCHETS_SINCE } from './correlation.js';
import { withDefaults } from './defaults.js';
import { mergeFindings } from './merge-findings.js';
import { checkScale } from './scale.js';
import { compileStructural, type Structural } from './structural.js';
import { withGeneratedName, withoutFields } from './submitted.js';
import { findUnknownFields, type MetadataDecoder } from './unknown-fields.js';
import { validateValue } from './validate.js';

/** After such a fault the server runs no CEL, since the rules count on types, required fields and bounds. */
const BLOCKING: readonly FindingType[] = [
  'FieldValueTypeInvalid',
  'FieldValueRequired',
  'FieldValueNotSupported',
  'FieldValueTooLong',
  'FieldValueTooMany',
];

export interface DecodeOptions {
  decodeMetadata: MetadataDecoder;
  minor: number;
  /** The stored version, with its defaults, if this is an update. */
  old?: KubeObject;
  /** That version as it was given, which has the status if it is from a cluster. */
  given?: KubeObject;
}

/** A served version of a CRD. */
export class CustomVersion {
  #schema: Structural | undefined;

  constructor(private readonly definition: Json) {}

  get schema(): Structural {
    this.#schema ??= compileStructural(valueAt(this.definition, 'schema', 'openAPIV3Schema'));
    return this.#schema;
  }

  /** In the server's order: prune, default, settle the status, validate. */
  decode(written: KubeObject, options: DecodeOptions): Decoded {
    const unknown = findUnknownFields(written, this.schema, options.decodeMetadata);
    const status = this.#storedStatus(options);
    const defaulted = withDefaults(written, this.schema);
    if (!defaulted) {
      const message = `the defaults of its CRD add more than the limit of ${LIMITS.objectValues} values, which the server cannot store`;
      const findings = [...unknown, under(rules.size, tooLong([], message))];
      return { object: written, findings, validate: () => findings, origin: 'custom' };
    }
    const object = this.#withStatus(defaulted as KubeObject, status);
    const validate = (): RuleFinding[] => {
      const old = options.old && this.#pruned(this.#withStatus(options.old, status));
      const submitted = withGeneratedName(unknown.length > 0 || status !== undefined ? this.#pruned(object) : object);
      return [...this.#validate(submitted, old, unknown, options.minor), ...this.#warnIfDeprecated(object)];
    };
    return { object, findings: unknown, validate, origin: 'custom' };
  }

  #validate(object: JsonObject, old: JsonObject | undefined, unknown: RuleFinding[], minor: number): RuleFinding[] {
    const { schema } = this;
    const correlation = old && Correlation.of(object, old, schema);
    const faults = validateValue(object, schema, minor >= RATCHETS_SINCE ? correlation : undefined);
    const findings = mergeFindings(unknown, [...faults, ...this.#checkScale(object, faults)]);
    const isBlocked =
      stringAt(object, 'metadata', 'name') === '' || findings.some(({ type }) => BLOCKING.includes(type));
    return isBlocked || !schema.hasValidations
      ? findings
      : [...findings, ...validateRules(object, schema, correlation, minor)];
  }

  /** The server reads the stored object with today's defaults. A manifest's own status was never stored. */
  #storedStatus({ given }: DecodeOptions): Json | undefined {
    if (!given || !this.#hasStatusSubresource()) return undefined;
    const stored = isLive(given) ? { status: given.status ?? null } : {};
    return valueAt(withDefaults(stored, this.schema), 'status');
  }

  /** Where the status is a subresource, a write to the object itself cannot set it. */
  #withStatus(object: KubeObject, status: Json | undefined): KubeObject {
    if (object.status === status || !this.#hasStatusSubresource()) return object;
    const { status: _, ...rest } = object;
    return status === undefined ? rest : { ...rest, status };
  }

  #hasStatusSubresource(): boolean {
    return isObject(valueAt(this.definition, 'subresources', 'status'));
  }

  #pruned(object: KubeObject): JsonObject {
    const paths = findUnknownFields(object, this.schema, () => []).map(({ field }) => field);
    return withoutFields(object, paths) as JsonObject;
  }

  /** Leaves out the fields that the schema has already refused. */
  #checkScale(object: JsonObject, faults: RuleFinding[]): RuleFinding[] {
    return checkScale(object, valueAt(this.definition, 'subresources', 'scale'))
      .filter(({ field }) => !faults.some((fault) => formatPath(fault.field) === formatPath(field)))
      .map((finding) => under(rules.schema, finding));
  }

  #warnIfDeprecated({ apiVersion, kind }: KubeObject): RuleFinding[] {
    if (valueAt(this.definition, 'deprecated') !== true) return [];
    const message =
      valueAt(this.definition, 'deprecationWarning') ??
      `the CRD of ${kind} has deprecated ${apiVersion}; move to a newer version`;
    return typeof message === 'string' && message !== '' ? [under(deprecated, invalid(['apiVersion'], message))] : [];
  }
}
