// The HTTPS side: routes, limits, and a shutdown that fails no request.
import { once } from 'node:events';
import type { Server } from 'node:https';
import { finished } from 'node:stream/promises';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { parseReview } from '@keelguard/core/workflows/admission/review';
import { type Reviewer, WEBHOOK_NAMES } from '@keelguard/kube/admission/reviewer';
import type { Certificate } from '@keelguard/kube/certificates/certificate';
import Fastify, { type FastifyError } from 'fastify';
import { callerOf, type ReviewRoute } from './caller.js';
import { largeBodiesInTurn, MAX_BODY_MIB } from './large-bodies.js';

const SLOW_CLIENT_MS = 10_000;
const DISCARD_LIMIT_MS = 2000;
/** Longer than the API server keeps an idle connection, so it never sends on one that we are closing. */
const IDLE_MS = 120_000;
/** The API server waits no longer for an answer. */
const DRAIN_LIMIT_MS = 10_000;

type KeyPair = Pick<Certificate, 'cert' | 'key'>;

export interface WebhookServer {
  /** It does not listen yet. */
  https: Server;
  /** Connections that are open keep the old one. */
  useCertificate(certificate: KeyPair): void;
  /** Takes new requests for that long, since they may be on their way, and then answers those that it has. */
  drain(delayMs: number): Promise<void>;
}

export async function buildServer(reviewer: Reviewer, { cert, key }: KeyPair): Promise<WebhookServer> {
  let isDraining = false;
  const app = Fastify({
    https: {
      cert,
      key,
      handshakeTimeout: SLOW_CLIENT_MS,
      headersTimeout: SLOW_CLIENT_MS,
      connectionsCheckingInterval: 1000,
    },
    bodyLimit: MAX_BODY_MIB * 2 ** 20,
    requestTimeout: SLOW_CLIENT_MS,
    keepAliveTimeout: IDLE_MS,
  });

  // Fastify's own parser refuses the key __proto__, which a ConfigMap may have.
  app.removeAllContentTypeParsers();
  for (const type of ['application/json', '*'])
    app.addContentTypeParser(type, { parseAs: 'string' }, (_request, body, done) => done(null, body));

  const inTurn = largeBodiesInTurn();

  for (const webhook of WEBHOOK_NAMES) {
    app.post<ReviewRoute>(`/${webhook}`, {
      onRequest: inTurn(() => reviewer.noteUnread(webhook, 'abandoned')),
      async handler(request, reply) {
        const caller = callerOf(request);
        await endOfTurn();
        const answer = await reviewer.answer(webhook, parseReview(request.body), caller);
        if (isDraining) reply.header('connection', 'close');
        return answer;
      },
      async errorHandler(error: FastifyError, { raw }, reply) {
        reviewer.noteUnread(webhook, error.code === 'ECONNRESET' ? 'abandoned' : 'malformed');
        if (error.statusCode !== 413) return reply.code(400).send(`this is no admission review: ${error.message}\n`);
        // A client that is cut off while it is sending sees a broken pipe, and not the answer.
        await finished(raw.resume(), { signal: AbortSignal.timeout(DISCARD_LIMIT_MS) }).catch(() => {});
        return reply.code(413).send(`the review is over the limit of ${MAX_BODY_MIB} MiB\n`);
      },
    });
  }
  await app.ready();

  return {
    https: app.server,
    useCertificate: (certificate) => app.server.setSecureContext({ cert: certificate.cert, key: certificate.key }),
    async drain(delayMs) {
      isDraining = true;
      await sleep(delayMs);
      await Promise.race([once(app.server.close(), 'close'), sleep(DRAIN_LIMIT_MS, undefined, { ref: false })]);
    },
  };
}

let turnEnding: Promise<void> | undefined;

/** Reviews that arrive together are judged in a row, which takes much less time than judging each between a read and a write. */
function endOfTurn(): Promise<void> {
  turnEnding ??= setImmediate().then(() => {
    turnEnding = undefined;
  });
  return turnEnding;
}
