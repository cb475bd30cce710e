import { UserError } from '@keelguard/core/object/user-error';

/** Of a fault of the program it gives only the stack, since the message may quote an object. */
export function describeFailure(error: unknown): string {
  if (error instanceof UserError) return error.message;
  if (!(error instanceof Error)) return 'internal error';
  const frames = error.stack?.slice(String(error).length).trim().replace(/\s+/g, ' ');
  return `internal error: ${error.name} ${frames}`;
}
