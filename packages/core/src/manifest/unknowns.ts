import type { FieldPath } from '../object/field-path.js';

/** What cannot be known of a file's objects. */
export interface Unknowns {
  /** Tells whether `${NAME}` stands for a value that is filled in later. */
  isPlaceholder?(name: string): boolean;
  /** Nothing here fills its placeholders in, so one that would be an error as it stands is worth a warning. */
  isUndelivered?: boolean;
  /** Why a field that is missing or empty may yet be set, in words that follow a finding's message. */
  mayBeCompleted?: string;
  /** For that reason, a value that is there may yet be replaced too. */
  mayBeRewritten?: boolean;
  /** For that reason, these fields of the file's one object may not be there at all. */
  conditionalFields?: readonly FieldPath[];
}

/** For a file that nothing delivers, in a repository where Flux or Argo CD is in use. */
export const UNDELIVERED: Unknowns = { isPlaceholder: () => true, isUndelivered: true };

export function joined(one: Unknowns = {}, other: Unknowns = {}): Unknowns | undefined {
  const [first, second] = [one.isPlaceholder, other.isPlaceholder];
  const isPlaceholder = first && second ? (name: string): boolean => first(name) || second(name) : (first ?? second);
  const mayBeCompleted = other.mayBeCompleted ?? one.mayBeCompleted;
  const isUndelivered = one.isUndelivered || other.isUndelivered;
  const mayBeRewritten = one.mayBeRewritten || other.mayBeRewritten;
  const conditionalFields = one.conditionalFields ?? other.conditionalFields;
  if (!isPlaceholder && !mayBeCompleted) return undefined;
  return { isPlaceholder, isUndelivered, mayBeCompleted, mayBeRewritten, conditionalFields };
}
