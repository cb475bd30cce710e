import { scratchFolder } from '@keelguard/testkit/vitest';
import { expect, it } from 'vitest';
import { loginFor, registryHostOf, repositoryNameAt } from './registry-logins.js';

it('knows Docker Hub by each of its names', async () => {
  const host = registryHostOf('docker.io');
  const auth = btoa('me:secret');
  const HOME = scratchFolder({
    '.docker/config.json': JSON.stringify({ auths: { 'https://index.docker.io/v1/': { auth } } }),
  });

  expect(host).toBe('registry-1.docker.io');
  expect(['web', 'me/web'].map((name) => repositoryNameAt(host, name))).toEqual(['library/web', 'me/web']);
  expect(await loginFor(host, { env: { HOME } })).toEqual({ login: { authorization: `Basic ${auth}` } });
  expect(await loginFor('docker.io.example', { env: { HOME } })).toEqual({});
});
