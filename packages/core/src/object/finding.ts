import { type FieldPath, formatPath } from './field-path.js';
import type { Json } from './json.js';

/** The API server's own names for the causes of a refusal. */
export type FindingType =
  | 'FieldValueInvalid'
  | 'FieldValueTypeInvalid'
  | 'FieldValueRequired'
  | 'FieldValueForbidden'
  | 'FieldValueDuplicate'
  | 'FieldValueNotSupported'
  | 'FieldValueNotFound'
  | 'FieldValueTooLong'
  | 'FieldValueTooMany';

export interface Finding {
  type: FindingType;
  field: FieldPath;
  /** @internal The place to point at, if the server makes `field` out of another one. */
  writtenAt?: FieldPath;
  message: string;
  /**
   * What is wrong, if that is not the whole value of the field, such as each missing label of a map. The webhook lets an
   * update keep those that the old version had.
   */
  offences?: Json[];
  /** @internal The webhook refuses an update even if the old version had the fault too, unless the object is being deleted. */
  blocksOldOffenders?: boolean;
  /** Instead of its rule's default. The config still wins. */
  severity?: 'error' | 'warning';
  /** @internal The rule could not tell, so this is a warning whatever the config says. */
  isUncertain?: boolean;
  /** @internal A policy needs something that is not known, as it may for every object. */
  isUnevaluated?: boolean;
  /** @internal A field that the object lacks could cure it, though its type does not say so. */
  restsOnAbsence?: boolean;
  /** @internal No change that a mutating webhook could make to the object would cure it. */
  outlastsMutation?: boolean;
  /** @internal It is about this object, which a controller would make from the manifest, and about this field of it. */
  made?: { kind: string; name: string; field: FieldPath };
  /** @internal It tells why validation refuses this field of a mutated object, and takes the place of that refusal. */
  isCause?: true;
  /** @internal For a made object: what this means for the manifest, if not that the object cannot be made at all. */
  consequence?: string;
  /** @internal The inventory lacked an object of this kind that must exist. The webhook asks again once it has caught up. */
  awaits?: { group: string; kind: string };
}

export interface RuleFinding extends Finding {
  rule: string;
  /** The rule threw. It has not said that the object is fine, so this is an error whatever its severity. */
  isFailure?: boolean;
}

type FindingConstructor = (field: FieldPath, message: string) => Finding;

// The path is copied, so that a walker can pass the stack that it goes on changing.
function ofType(type: FindingType): FindingConstructor {
  return (field, message) => ({ type, field: [...field], message });
}

export const invalid: FindingConstructor = ofType('FieldValueInvalid');
export const typeInvalid: FindingConstructor = ofType('FieldValueTypeInvalid');
export const required: FindingConstructor = ofType('FieldValueRequired');
export const forbidden: FindingConstructor = ofType('FieldValueForbidden');
export const duplicate: FindingConstructor = ofType('FieldValueDuplicate');
export const notSupported: FindingConstructor = ofType('FieldValueNotSupported');
export const notFound: FindingConstructor = ofType('FieldValueNotFound');
export const tooLong: FindingConstructor = ofType('FieldValueTooLong');
export const tooMany: FindingConstructor = ofType('FieldValueTooMany');

export function under(rule: { id: string }, finding: Finding): RuleFinding {
  return { rule: rule.id, ...finding };
}

const DOUBT = ' (not certain: ';

export function doubted<Found extends Finding>(finding: Found, why: string): Found {
  return finding.isUncertain
    ? finding
    : { ...finding, message: `${finding.message}${DOUBT}${why})`, isUncertain: true };
}

/** The very list, if there is no doubt. */
export function allDoubted<Found extends Finding>(findings: Found[], why: string | undefined): Found[] {
  return why ? findings.map((finding) => doubted(finding, why)) : findings;
}

/** @internal The message as it was before `doubted`, and what that added. */
export function splitAtDoubt({ message, isUncertain }: Finding): [claim: string, doubt: string] {
  const start = isUncertain ? message.lastIndexOf(DOUBT) : -1;
  return start < 0 ? [message, ''] : [message.slice(0, start), message.slice(start)];
}

/** `spec.replicas: MESSAGE`, or the message alone if it is about the whole. */
export function describeFinding({ field, message }: Pick<Finding, 'field' | 'message'>): string {
  return field.length > 0 ? `${formatPath(field)}: ${message}` : message;
}
