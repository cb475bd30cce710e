import pino, { type Logger } from 'pino';
import { describeFailure } from './failure.js';

/** It must never be given a value from a user's object, nor a finding's message, which may hold one. */
export interface Log extends Pick<Logger, 'info' | 'warn' | 'error'> {
  /** For a task that is tried again and again: logs when its failure changes, and when it works again. */
  trouble(task: string, error: unknown): void;
}

/** One JSON object a line on standard output, with `time`, `level` and `msg`. */
export function createLog(): Log {
  const format = {
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level: string) => ({ level }) },
  };
  const logger = pino(format, process.stdout);
  const troubles = new Map<string, string>();
  function trouble(task: string, error: unknown): void {
    if (error === undefined) {
      if (troubles.delete(task)) logger.info(`can ${task} again`);
      return;
    }
    const message = `cannot ${task}: ${describeFailure(error)}`;
    if (message !== troubles.get(task)) logger.error(message);
    troubles.set(task, message);
  }
  return Object.assign(logger, { trouble });
}
