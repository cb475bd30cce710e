// A manifest as the server gets it: by create if the object is new, and by server-side apply if it exists.
import { formatPath, valueIn } from '../../object/field-path.js';
import { type Finding, type RuleFinding, under } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import * as subjects from '../../rules/kubernetes/subjects.js';
import type { Decoded } from '../schemas.js';
import type { Layout } from './layout.js';
import { Merge } from './merge.js';
import { findFixedMetadata, findManagedFields } from './metadata.js';
import { isGuessed, ownershipOf } from './ownership.js';

/** What a built-in kind, or a version of a custom one, does with an object. */
export interface KindSchema {
  /** For an update, `old` and `given` are those of the stored version. */
  decode(object: KubeObject, old?: KubeObject, given?: KubeObject): Decoded;
  layout(): Layout;
  /** The manifest without what server-side apply drops from it. */
  asApplied?(written: KubeObject): KubeObject;
  /** What only server-side apply refuses, beyond what decoding finds. */
  findUnappliable?(object: KubeObject): Finding[];
}

/** The version of an object that is in the cluster. */
export interface Stored {
  /** A manifest, or an object as the cluster gave it. */
  given: KubeObject;
  /** With its defaults. */
  object: KubeObject;
  /** The server is about to judge the update, so this only serves to excuse the faults that it would let stay. */
  onlyExcuses: boolean;
}

export function asCreate(written: KubeObject, schema: KindSchema): Decoded {
  const decoded = schema.decode(written);
  const { object, findings, isTyped, origin } = decoded;
  const validate = (): RuleFinding[] => withoutEchoes(allFindings(decoded, written, written, schema));
  return { object, findings, isTyped, origin, validate };
}

export function asUpdate(written: KubeObject, stored: Stored, schema: KindSchema): Decoded {
  if (!stored.onlyExcuses) return asApply(written, stored, schema);
  const created = asCreate(written, schema);
  const placeOf = ({ rule, field }: RuleFinding): string => `${rule} ${formatPath(field)}`;
  function validate(): RuleFinding[] {
    const findings = findingsOf(created);
    const confirmed = new Set(findings.length > 0 ? findingsOf(asApply(written, stored, schema)).map(placeOf) : []);
    return findings.filter((finding) => confirmed.has(placeOf(finding)));
  }
  let merged: KubeObject | undefined;
  return { ...created, validate, merged: () => (merged ??= asApply(written, stored, schema).object) };
}

/** Where no record tells what becomes of an emptied map, the update is refused only if both outcomes are. */
function asApply(written: KubeObject, stored: Stored, schema: KindSchema): Decoded {
  const owners = ownershipOf(stored.given);
  const applied = schema.asApplied?.(written) ?? written;
  const outcome = (dropsEmptied: boolean): Decoded =>
    asMerged(new Merge(applied, stored.object, owners, schema.layout(), dropsEmptied), written, stored, schema);
  const likely = outcome(false);
  if (!isGuessed(owners)) return likely;
  function validate(): RuleFinding[] {
    const findings = findingsOf(likely);
    if (!findings.some(subjects.isRefusal)) return findings;
    const otherwise = findingsOf(outcome(true));
    return otherwise.some(subjects.isRefusal) ? findings : otherwise;
  }
  return { ...likely, validate };
}

function asMerged(merge: Merge, written: KubeObject, stored: Stored, schema: KindSchema): Decoded {
  const merged = merge.result as KubeObject;
  const decoded = schema.decode(merged, stored.object, stored.given);

  function inManifest(finding: RuleFinding): RuleFinding {
    const { rule, field, writtenAt } = finding;
    const place = writtenAt ?? field;
    const isKept =
      rule !== subjects.immutable.id &&
      valueIn(place, merged) !== undefined &&
      valueIn(merge.inManifest(place), written) === undefined;
    return {
      ...finding,
      rule: rule === subjects.createOnly.id ? subjects.apply.id : rule,
      field: merge.inManifest(field),
      message: isKept ? `${finding.message} (server-side apply keeps this from the existing object)` : finding.message,
    };
  }
  function validate(): RuleFinding[] {
    const fixed = findFixedMetadata(merged, stored.object).map((finding) => under(subjects.immutable, finding));
    return withoutEchoes([...allFindings(decoded, written, merged, schema), ...fixed]).map(inManifest);
  }
  return { ...decoded, validate };
}

export function findingsOf(decoded: Decoded): RuleFinding[] {
  return decoded.validate?.() ?? decoded.findings;
}

function allFindings(decoded: Decoded, written: KubeObject, merged: KubeObject, schema: KindSchema): RuleFinding[] {
  const unappliable = findManagedFields(written).concat(schema.findUnappliable?.(merged) ?? []);
  return findingsOf(decoded).concat(unappliable.map((finding) => under(subjects.createOnly, finding)));
}

/** Where create refuses a value, it is no news that apply does too. */
function withoutEchoes(findings: RuleFinding[]): RuleFinding[] {
  const isEcho = ({ rule }: RuleFinding): boolean => rule === subjects.createOnly.id;
  if (!findings.some(isEcho)) return findings;
  const refused = new Set(
    findings.filter(subjects.isRefusal).flatMap(({ field }) => [formatPath(field), formatPath(field.slice(0, -1))]),
  );
  return findings.filter((finding) => !isEcho(finding) || !refused.has(formatPath(finding.field)));
}
