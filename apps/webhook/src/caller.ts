import type { Caller } from '@keelguard/kube/admission/caller';
import type { FastifyRequest } from 'fastify';

export interface ReviewRoute {
  Body: string | undefined;
  Querystring: { timeout?: string };
}

/** The API server gives up by closing the connection, which a proxy may not pass on. It also sends its time limit, in whole seconds. */
export function callerOf({ socket, query }: FastifyRequest<ReviewRoute>): Caller {
  const seconds = Number(/^([1-9]\d*)s$/.exec(query.timeout ?? '')?.[1] ?? Number.POSITIVE_INFINITY);
  const deadline = performance.now() + seconds * 1000;
  return { hasGone: () => !socket.writable || performance.now() > deadline };
}
