import { Semaphore } from 'async-mutex';
import type { onRequestHookHandler } from 'fastify';

/** A smaller body never waits. Also the semaphore's unit, since each release takes time in proportion to its capacity. */
const LARGE_BYTES = 128 * 1024;
/** A review holds two objects, of up to 3 MiB each. */
export const MAX_BODY_MIB = 8;
const MAX_BODY_BYTES = MAX_BODY_MIB * 2 ** 20;
const BYTES_AT_ONCE = 4 * MAX_BODY_BYTES;

/** Large bodies stay unread until it is their turn, so that many at once cannot fill the memory, nor hold up small ones. */
export function largeBodiesInTurn(): (onAbandoned: () => void) => onRequestHookHandler {
  const memory = new Semaphore(BYTES_AT_ONCE / LARGE_BYTES);
  return (onAbandoned) =>
    ({ headers, socket }, reply, done) => {
      const bytes = Math.min(Number(headers['content-length'] ?? Number.POSITIVE_INFINITY), MAX_BODY_BYTES);
      if (bytes < LARGE_BYTES) return done();
      const ended = new Promise((resolve) => reply.raw.once('close', resolve));
      const read = async (): Promise<void> => {
        if (socket.destroyed) return onAbandoned();
        done();
        await ended;
      };
      void memory.runExclusive(read, Math.ceil(bytes / LARGE_BYTES));
    };
}
