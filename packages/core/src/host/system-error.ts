import { getSystemErrorMap } from 'node:util';

/** The operating system's reason, such as "permission denied". Any other error is thrown on. */
export function describeSystemError(error: unknown): string {
  const errno = error instanceof Error && 'errno' in error ? error.errno : undefined;
  if (typeof errno !== 'number') throw error;
  return getSystemErrorMap().get(errno)?.[1] ?? `error ${errno}`;
}
