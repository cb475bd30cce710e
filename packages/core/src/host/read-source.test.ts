import { expect, it } from 'vitest';
import { readStream } from './read-source.js';

it('stops reading a stream with no end at the limit, and names it', async () => {
  const chunk = Buffer.alloc(2 ** 20);
  async function* endless() {
    for (;;) yield chunk;
  }

  expect((await readStream(endless(), '<stdin>')).problem).toMatchObject({
    rule: 'input/limit',
    message: expect.stringContaining('limit of 256 MiB'),
  });
});
