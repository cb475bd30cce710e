import type { JsonObject } from '@keelguard/core/object/json';
import { stringifyJson } from '@keelguard/core/object/stringify';
import { UserError } from '@keelguard/core/object/user-error';

/** One JSON object a line. It must never be given a value from a user's object, nor a finding's message, which may hold one. */
export class Log {
  readonly #troubles = new Map<string, string>();

  constructor(private readonly write: (line: string) => void) {}

  info(message: string, details?: JsonObject): void {
    this.#line('info', message, details);
  }

  warn(message: string, details?: JsonObject): void {
    this.#line('warn', message, details);
  }

  error(message: string, details?: JsonObject): void {
    this.#line('error', message, details);
  }

  /** For a task that is tried again and again: it logs when the failure changes, and when it ends. */
  trouble(task: string, error: unknown): void {
    const known = this.#troubles.get(task);
    if (error === undefined) {
      if (this.#troubles.delete(task)) this.info(`can ${task} again`);
      return;
    }
    const message = `cannot ${task}: ${describeFailure(error)}`;
    this.#troubles.set(task, message);
    if (message !== known) this.error(message);
  }

  #line(level: string, msg: string, details: JsonObject | undefined): void {
    this.write(`${stringifyJson({ time: new Date().toISOString(), level, msg, ...details })}\n`);
  }
}

/** Of a fault of the program, only its place: its message may quote an object. */
export function describeFailure(error: unknown): string {
  if (error instanceof UserError) return error.message;
  if (!(error instanceof Error)) return 'internal error';
  const frames = error.stack?.slice(String(error).length).trim().replace(/\s+/g, ' ');
  return `internal error: ${error.name} ${frames}`;
}
