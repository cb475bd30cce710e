import type { Built } from '../../builds.js';
import { outcomeOf } from '../../outcomes.js';
import type { Outcome } from '../../tool.js';
import type { Field } from '../spec/field.js';

/** @param isInDoubt tells that the options have a placeholder, which may be the cause of a failure */
export function outcomeOfBuild(built: Built, field: Field, isInDoubt: boolean): Outcome {
  const failures = built.failures.map((failure) => (isInDoubt ? { ...failure, isCertain: false } : failure));
  return outcomeOf({ ...built, failures }, field.path, {});
}
