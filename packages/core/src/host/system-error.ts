import { getSystemErrorMap } from 'node:util';

/** The operating system's reason, such as "permission denied". Any other error is thrown on. */
export function describeSystemError(error: unknown): string {
  const errno = error instanceof Error && 'errno' in error ? error.errno : undefined;
  if (typeof errno !== 'number') throw error;
  return getSystemErrorMap().get(errno)?.[1] ?? `error ${errno}`;
}

/** Undefined if the step throws. For one whose failure does no harm, or is reported elsewhere. */
export function ifPossible<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
