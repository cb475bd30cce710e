// Applies a policy's patch to an object, and decodes the result as the server does.
import { originsOf } from '../../../object/delta.js';
import { anywhereInLists, type FieldPath, overlaps, stepOf } from '../../../object/field-path.js';
import { describeFinding, type RuleFinding } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import type { Patch, PatchOperation, Setback } from '../../../object/invocation.js';
import {
  canonicalJson,
  copyOf,
  isObject,
  type Json,
  type JsonObject,
  setOwn,
  stringAt,
  valueAt,
} from '../../../object/json.js';
import { isTooLargeToSend } from '../../../object/sizes.js';
import { keyProblemOf, merged, problemOf } from '../../../schema/apply/configuration.js';
import { applyJsonPatch, stepsOf } from '../../../schema/apply/json-patch.js';
import { builtInLayout, customLayout, type Layout } from '../../../schema/apply/layout.js';
import { type KindSchema, layoutOf } from '../../../schema/apply/requests.js';
import type { Catalog } from '../../../schema/built-in/catalog.js';
import { decodeBuiltIn, metadataDecoder, OBJECT_META } from '../../../schema/built-in/decode.js';
import { withDefaults } from '../../../schema/custom/defaults.js';
import { Structural } from '../../../schema/custom/structural.js';
import { withoutFields } from '../../../schema/custom/submitted.js';
import { findUnknownFields } from '../../../schema/custom/unknown-fields.js';
import * as rules from '../../kubernetes/decoding.js';
import { asSentJson } from '../as-sent.js';

export interface Target {
  catalog: Catalog;
  /** Undefined for a custom kind with no CRD at hand. */
  schema: KindSchema | undefined;
  /** The server has decoded the object itself, and may know fields that Keelguard's release does not. */
  isReviewed: boolean;
  old: KubeObject | undefined;
}

const ANYTHING = new Structural({ 'x-kubernetes-preserve-unknown-fields': true });

/** Each takes time by the size of the object, which the cost of the expression does not count. */
const MAX_OPERATIONS = 1000;

const isUnknownField = ({ rule }: RuleFinding): boolean => rule === rules.unknownField.id;
const isRefusal = (finding: RuleFinding): boolean =>
  finding.severity !== 'warning' &&
  [rules.unknownField, rules.type, rules.format].some(({ id }) => id === finding.rule);

/** Gives the very object if the patch changes nothing. */
export function patched(
  object: KubeObject,
  patch: Patch,
  unknownFields: readonly FieldPath[],
  target: Target,
): { object: KubeObject } | Setback {
  const sent = target.isReviewed ? object : asSentJson(object, target.catalog.release);
  const isJsonPatch = 'operations' in patch;
  const outcome = isJsonPatch
    ? byOperations(sent, patch.operations, unknownFields)
    : byConfiguration(sent, patch.configuration, target);
  if ('cause' in outcome) return outcome;
  const { result } = outcome;
  if (isTooLargeToSend(result) && !isTooLargeToSend(sent))
    return { cause: 'error', message: 'it makes the object too large to store' };
  if (canonicalJson(result) === canonicalJson(sent)) return { object };
  if (!isObject(result) || result.apiVersion !== object.apiVersion || result.kind !== object.kind)
    return { cause: 'fatal', message: 'it changes the type of the object' };
  const [from, to] = [object, result].map((one) => stringAt(one, 'metadata', 'namespace'));
  if (from && to && from !== to) return { cause: 'fatal', message: 'it moves the object to another namespace' };

  const { value, faults } = decoded(result as KubeObject, object, target);
  // The server prunes a custom resource that a JSON patch has changed, and decodes any other strictly.
  const isStrict = !isJsonPatch || target.schema?.served;
  const refusals = isStrict ? faults : faults.filter((fault) => !isUnknownField(fault));
  const known = new Set(refusals.length > 0 ? decoded(sent, object, target).faults.map(keyOf) : []);
  const fault = refusals.find((one) => !known.has(keyOf(one)));
  if (fault)
    return {
      cause: isJsonPatch ? 'fatal' : 'error',
      message: `its result does not fit the schema: ${describeFinding(fault)}`,
    };
  return {
    object: target.isReviewed ? (withNewDefaults(sent, result, value) as KubeObject) : withStringData(value, object),
  };
}

function byOperations(
  sent: KubeObject,
  operations: readonly PatchOperation[],
  unknownFields: readonly FieldPath[],
): { result: Json } | Setback {
  if (operations.length > MAX_OPERATIONS)
    return { cause: 'unknown', message: `it has more than ${MAX_OPERATIONS} operations` };
  const unknown = unknownFields.map((path) => path.map((segment) => String(stepOf(segment))));
  const meetsUnknown = (pointer: string | undefined): boolean =>
    pointer !== undefined && unknown.some((field) => overlaps(field, stepsOf(pointer)));
  if (operations.some(({ op, path, from }) => meetsUnknown(op === 'test' ? path : from)))
    return { cause: 'unknown', message: 'it tests or copies a value that is not known yet' };
  const outcome = applyJsonPatch(sent, operations);
  if (!('problem' in outcome)) return outcome;
  const { problem, operation } = outcome;
  if (meetsUnknown(operation.path)) return { cause: 'unknown', message: `${problem} as far as is known` };
  return { cause: 'error', message: problem };
}

function byConfiguration(
  sent: KubeObject,
  written: JsonObject,
  { catalog, schema }: Target,
): { result: Json } | Setback {
  const { apiVersion: _, kind: __, ...configuration } = written;
  const { metadata: ___, ...content } = configuration;
  if (!schema && holdsList(content))
    return { cause: 'unknown', message: `no CRD is at hand to tell how the lists of a ${sent.kind} are merged` };
  const layout: Layout = schema ? layoutOf(schema) : customLayout(ANYTHING, builtInLayout(catalog.type(OBJECT_META)));
  const problem =
    keyProblemOf(configuration, layout) ??
    problemOf(configuration, layout) ??
    (catalog.release.has('mutatesListsWithDuplicates') ? undefined : keyProblemOf(sent, layout));
  return problem ? { cause: 'error', message: problem } : { result: merged(sent, configuration, layout) };
}

function holdsList(value: Json | undefined): boolean {
  return Array.isArray(value) || (isObject(value) && Object.values(value).some(holdsList));
}

function decoded(
  result: KubeObject,
  before: KubeObject,
  { catalog, schema, old }: Target,
): { value: KubeObject; faults: RuleFinding[] } {
  if (schema?.served) {
    const { value, findings } = decodeBuiltIn(result, schema.served.type, catalog, { old });
    return { value: value as KubeObject, faults: findings.filter(isRefusal) };
  }
  const structural = schema?.version.schema ?? ANYTHING;
  const faults = findUnknownFields(result, structural, metadataDecoder(catalog)).filter(isRefusal);
  const pruned = withoutFields(
    result,
    faults.filter(isUnknownField).map(({ field }) => field),
  );
  const value = (withDefaults(pruned, structural) ?? pruned) as KubeObject;
  if (!isObject(valueAt(schema?.version.definition, 'subresources', 'status'))) return { value, faults };
  // Where the status is a subresource, a write to the object itself cannot set it.
  const { status: _, ...rest } = value;
  return { value: before.status === undefined ? rest : { ...rest, status: before.status }, faults };
}

function keyOf({ rule, field }: RuleFinding): string {
  return canonicalJson([rule, anywhereInLists(field)]);
}

/** The result with the defaults of what the patch brought or removed, and otherwise just as it is. */
function withNewDefaults(before: Json | undefined, result: Json, defaulted: Json | undefined): Json {
  if (result === before) return result;
  if (Array.isArray(result) && Array.isArray(defaulted)) {
    const items = Array.isArray(before) ? before : [];
    const origins = originsOf(items, result);
    return result.map((item, index) => withNewDefaults(items[origins[index] ?? -1], item, defaulted[index]));
  }
  if (!isObject(result) || !isObject(defaulted)) return result;
  const filled = copyOf(result);
  for (const [key, member = null] of Object.entries(defaulted)) {
    const [was, is] = [valueAt(before, key), valueAt(result, key)];
    if (is !== undefined) setOwn(filled, key, withNewDefaults(was, is, member));
    else if (was !== undefined || !isObject(before)) setOwn(filled, key, member);
  }
  return filled;
}

/** A finding on a Secret's data points at `stringData` if the key is written there. */
function withStringData(result: KubeObject, { stringData, data }: KubeObject): KubeObject {
  return stringData && canonicalJson(data) === canonicalJson(result.data) ? { ...result, stringData } : result;
}
