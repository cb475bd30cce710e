// The baseline of the webhook's benchmark: fastify with an empty handler. It gets its certificate from its parent, and ends with it.
import { createRequire } from 'node:module';

const fastify = createRequire(new URL('../../apps/webhook/package.json', import.meta.url))('fastify');

process.on('disconnect', () => process.exit());
process.once('message', async (https) => {
  const app = fastify({ https });
  app.post('/validate', async () => ({}));
  await app.listen({ host: '127.0.0.1', port: 0 });
  process.send?.(app.server.address().port);
});
