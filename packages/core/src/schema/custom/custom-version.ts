import { LIMITS } from '../../manifest/limits.js';
import { type RuleFinding, tooLong } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { isObject, type Json, type JsonObject, valueAt } from '../../object/json.js';
import { isLive } from '../../object/live.js';
import { faultOf } from '../faults/rule-ids.js';
import { withDefaults } from './defaults.js';
import { Structural } from './structural.js';
import { withGeneratedName, withoutFields } from './submitted.js';
import { findUnknownFields, type MetadataDecoder } from './unknown-fields.js';

interface Defaulted {
  object: KubeObject;
  findings: RuleFinding[];
}

/** A served version of a CRD. */
export class CustomVersion {
  #schema: Structural | undefined;

  constructor(readonly definition: Json) {}

  get schema(): Structural {
    this.#schema ??= new Structural(valueAt(this.definition, 'schema', 'openAPIV3Schema'));
    return this.#schema;
  }

  /** For an update, `given` is the stored version as it was given, which has the status if it is from a cluster. */
  decode(written: KubeObject, decodeMetadata: MetadataDecoder, given?: KubeObject): Defaulted {
    const findings = findUnknownFields(written, this.schema, decodeMetadata);
    const defaulted = withDefaults(written, this.schema);
    if (defaulted) return { object: this.#withStatus(defaulted as KubeObject, this.#storedStatus(given)), findings };
    const message = `the defaults of its CRD add more than the limit of ${LIMITS.objectValues} values, which the server cannot store`;
    return { object: written, findings: [...findings, faultOf('size', tooLong([], message))] };
  }

  /** The new and the old version as the server's validation gets them: without unknown fields, and with one status. */
  asValidated(
    { object, findings }: Defaulted,
    stored?: { object: KubeObject; given: KubeObject },
  ): [object: JsonObject, old: JsonObject | undefined] {
    const status = this.#storedStatus(stored?.given);
    return [
      withGeneratedName(findings.length > 0 || status !== undefined ? this.#pruned(object) : object),
      stored && this.#pruned(this.#withStatus(stored.object, status)),
    ];
  }

  /** The server reads the stored object with today's defaults. A manifest's own status was never stored. */
  #storedStatus(given: KubeObject | undefined): Json | undefined {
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
}
