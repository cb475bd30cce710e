// A manifest as the server gets it: by create if the object is new, and by server-side apply if it exists.
import type { FieldPath } from '../../object/field-path.js';
import type { RuleFinding } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { isLive } from '../../object/live.js';
import type { MutationTrace } from '../../object/mutation-trace.js';
import type { FeatureGate } from '../../release/feature-gates.js';
import type { ServedKind } from '../../release/kinds.js';
import type { Catalog } from '../built-in/catalog.js';
import { decodeBuiltIn, metadataDecoder, OBJECT_META } from '../built-in/decode.js';
import type { CustomVersion } from '../custom/custom-version.js';
import { withoutMalformedMetadata } from '../custom/submitted.js';
import { builtInLayout, customLayout, type Layout } from './layout.js';
import { Merge } from './merge.js';
import { ownershipOf } from './ownership.js';

/** A built-in kind, or a version of a custom one. */
export type KindSchema = { catalog: Catalog } & (
  | { served: ServedKind; version?: undefined }
  | { served?: undefined; version: CustomVersion }
);

/** The version of an object that is in the cluster. */
export interface Stored {
  /** A manifest, or an object as the cluster gave it. */
  given: KubeObject;
  /** The same with its defaults. */
  object: KubeObject;
  /** The server is about to judge the update, so this only serves to excuse the faults that it would let stay. */
  onlyExcuses: boolean;
  /** The gates that are off, but whose fields it has. */
  gatesInUse?: readonly FeatureGate[];
}

/** A request that has been decoded, and is yet to be validated. */
export interface Submission {
  schema: KindSchema;
  written: KubeObject;
  /** Absent for a create. */
  update: { stored: Stored; merge: Merge } | undefined;
  /** With its defaults, and with what an update keeps of the stored version. */
  object: KubeObject;
  /** The findings of decoding. */
  findings: RuleFinding[];
  isTyped: boolean;
  /** The fields whose values only stand in for ones that are filled in later. */
  unknownFields?: readonly FieldPath[];
  /** Present if mutating policies bear on `object`. */
  mutation?: { unmutated: KubeObject; trace: MutationTrace };
}

/** For each decoded object that lost fields, the gates that took them. */
const gatesThatDropped = new WeakMap<KubeObject, FeatureGate[]>();

/** A live object has its gated fields from a time when their gates were on. A manifest lost them as it was stored. */
function withGatedFields(stored: Stored, { catalog, served }: KindSchema): Stored {
  const gatesInUse = gatesThatDropped.get(stored.object);
  if (!gatesInUse || !served || !isLive(stored.given)) return stored;
  const { value } = decodeBuiltIn(stored.given, served.type, catalog, { gatesInUse });
  return { ...stored, object: { ...(value as KubeObject), metadata: stored.object.metadata }, gatesInUse };
}

export function layoutOf({ catalog, served, version }: KindSchema): Layout {
  return served
    ? builtInLayout(catalog.type(served.type))
    : customLayout(version.schema, builtInLayout(catalog.type(OBJECT_META)));
}

/** `dropsEmptied` chooses the less likely fate of a map that the manifest empties, where no record of owners tells. */
export function asApply(written: KubeObject, old: Stored, schema: KindSchema, dropsEmptied = false): Submission {
  const stored = withGatedFields(old, schema);
  const applied = schema.served ? written : withoutMalformedMetadata(written);
  const merge = new Merge(applied, stored.object, ownershipOf(stored.given), layoutOf(schema), dropsEmptied);
  return submit(written, schema, { stored, merge });
}

/** With no `update`, it is a create. */
export function submit(written: KubeObject, schema: KindSchema, update?: Submission['update']): Submission {
  const { catalog, served, version } = schema;
  const sent = update ? (update.merge.result as KubeObject) : written;
  if (served) {
    const options = { old: update?.stored.object, gatesInUse: update?.stored.gatesInUse };
    const { value, findings, isTyped, droppedBy } = decodeBuiltIn(sent, served.type, catalog, options);
    if (droppedBy.length > 0) gatesThatDropped.set(value as KubeObject, droppedBy);
    return { schema, written, update, object: value as KubeObject, findings, isTyped };
  }
  const { object, findings } = version.decode(sent, metadataDecoder(catalog), update?.stored.given);
  return { schema, written, update, object, findings, isTyped: true };
}
