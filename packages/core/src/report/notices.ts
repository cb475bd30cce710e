// What a run has to say besides its findings.

import { show } from '../object/show.js';
import { UserError } from '../object/user-error.js';
import type { CheckResult } from './result.js';

/**
 * An empty pipe or a wrong folder must not pass CI.
 * @throws UserError
 */
export function assertFoundDocuments({ outcomes, skipped, emptyPipe }: CheckResult, searched: string): void {
  if (emptyPipe === undefined && outcomes.length + skipped.length > 0) return;
  throw new UserError(`found no YAML or JSON document in ${emptyPipe ?? searched}`);
}

export function noticesOf({ outcomes, expiredExceptions, notices }: CheckResult): string[] {
  const expired = expiredExceptions.map(
    ({ file, line, rule, expires, reason }) =>
      `${file}:${line}: the exception to ${rule} expired on ${expires}, and no longer applies (its reason: ${show(reason)})`,
  );
  return [
    ...expired,
    ...notices,
    ...(outcomes.length === 0 ? ['everything was skipped, so no object was checked'] : []),
  ];
}
