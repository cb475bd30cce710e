import type { onRequestHookHandler } from 'fastify';
import pLimit from 'p-limit';

const LARGE_BYTES = 128 * 1024;
const AT_ONCE = 8;

/** Large bodies stay unread until it is their turn, so that many at once cannot fill the memory, nor hold up small ones. */
export function largeBodiesInTurn(): (onAbandoned: () => void) => onRequestHookHandler {
  const inTurn = pLimit(AT_ONCE);
  return (onAbandoned) =>
    ({ headers, socket }, reply, done) => {
      if (Number(headers['content-length']) < LARGE_BYTES) return done();
      const ended = new Promise((resolve) => reply.raw.once('close', resolve));
      void inTurn(async () => {
        if (socket.destroyed) return onAbandoned();
        done();
        await ended;
      });
    };
}
