// Turns a finding on a mutated object into one on the object as it was sent.
import { Concealer } from './conceal.js';
import { type Delta, pathBefore } from './delta.js';
import { type FieldPath, formatPath, isWithin, overlaps } from './field-path.js';
import { doubted, type Finding, type FindingType } from './finding.js';
import { listed } from './show.js';

/** Plain data, since a question carries it between threads. */
export interface MutationTrace {
  /** What each policy changed, in their order. */
  steps: (Delta & { rule: string })[];
  /** What policies may write beyond that. `areValues` if the fields are there, and only their values are in doubt. */
  doubts: { fields: FieldPath[]; why: string; areValues?: true }[];
  /** The texts that policies wrote, and may have taken from a Secret. */
  secrets: string[];
}

/** A field elsewhere can cure these, as a volume does a mount. */
const RELATIONAL: readonly FindingType[] = ['FieldValueRequired', 'FieldValueNotFound', 'FieldValueForbidden'];

/** `isNew` tells whether the object lacked the fault as it was sent, if that is known. */
export function retraced<Found extends Finding>(
  finding: Found,
  trace: MutationTrace | undefined,
  isNew?: boolean,
): Found {
  if (!trace) return finding;
  let { field, writtenAt, message } = finding;
  let cause: string | undefined;
  for (const step of trace.steps.toReversed()) {
    const place = writtenAt ?? field;
    const change =
      step.changed.find((path) => overlaps(path, place)) ?? step.moves.find(({ list }) => isWithin(list, place))?.list;
    const { length } = pathBefore(place, step);
    if (length < place.length) {
      const inItem = formatPath(place.slice(length + 1));
      message = `in an item that ${step.rule} adds${inItem && `, at ${inItem}`}: ${message}`;
      cause ??= '';
    } else if (change) cause ??= `${step.rule} changed ${formatPath(isWithin(place, change) ? place : change)}`;
    field = pathBefore(field, step);
    writtenAt &&= pathBefore(writtenAt, step);
  }
  if (isNew) cause ??= `${listed([...new Set(trace.steps.map(({ rule }) => rule))])} changed the object`;
  if (cause && isNew !== false) message += ` (after ${cause})`;
  const moved = withoutSecrets({ ...finding, field, ...(writtenAt && { writtenAt }), message }, trace);
  const doubt = trace.doubts.find(({ fields, areValues }) =>
    fields.some((written) =>
      areValues ? isWithin(finding.writtenAt ?? finding.field, written) : couldCure(written, finding),
    ),
  );
  return doubt ? doubted(moved, doubt.why) : moved;
}

export function withoutSecrets<Found extends Finding>(
  finding: Found,
  { secrets }: Pick<MutationTrace, 'secrets'>,
): Found {
  const concealer = secrets.length > 0 ? Concealer.of([{ values: secrets, keys: [] }]) : undefined;
  return concealer?.finding(finding) ?? finding;
}

function couldCure(written: FieldPath, { type, field, writtenAt = field, restsOnAbsence }: Finding): boolean {
  if (overlaps(written, writtenAt)) return true;
  return (restsOnAbsence || RELATIONAL.includes(type)) && areaOf(written) === areaOf(writtenAt);
}

/** Labels and annotations, also those of a template, have little to do with the other fields. */
function areaOf(path: FieldPath): 'metadata' | 'content' {
  return path.includes('metadata') ? 'metadata' : 'content';
}
