import { describe, expect, it } from 'vitest';
import { mirrored, normalUrl, withoutCredentials } from './addresses.js';

describe('normalUrl', () => {
  it.each([
    ['https://github.com/acme/fleet', 'git@github.com:acme/fleet.git'],
    ['https://github.com/acme/fleet', 'git@github.com/acme/fleet'],
    ['https://github.com/acme/fleet', 'ssh://git@github.com:22/Acme/Fleet.git/'],
    ['https://github.com/acme/fleet', 'ssh://git@ssh.github.com:443/acme/fleet'],
    ['https://github.com/acme/fleet', 'http://bot:p@ss@www.github.com/acme/fleet/'],
    ['https://dev.azure.com/acme/ops/_git/fleet', 'git@ssh.dev.azure.com:v3/acme/ops/fleet'],
    ['https://acme@dev.azure.com/acme/ops/_git/fleet', 'https://acme.visualstudio.com/ops/_git/fleet'],
    ['https://git.example/scm/ops/fleet.git', 'ssh://git@git.example:7999/ops/fleet.git'],
  ])('takes %s for %s', (one, other) => {
    expect(normalUrl(one)).toBe(normalUrl(other));
  });

  it.each(['https://github.com/acme/fleet-2', 'https://github.com/other/fleet', 'https://gitlab.com/acme/fleet'])(
    'tells %s from the repository',
    (other) => {
      expect(normalUrl(other)).not.toBe(normalUrl('https://github.com/acme/fleet'));
    },
  );
});

describe('mirrored', () => {
  const mirrors = new Map([
    ['https://github.com/acme', '../acme/'],
    ['https://github.com/acme/platform.git', '../platform'],
    ['oci://ghcr.io/acme', 'oci://registry.example/acme'],
  ]);

  it.each([
    ['git@github.com:acme/platform', '../platform'],
    ['https://github.com/acme/Platform-Two.git', '../acme/Platform-Two'],
    ['oci://ghcr.io/acme/charts/web', 'oci://registry.example/acme/charts/web'],
    ['https://github.com/acme-labs/platform', undefined],
    ['https://github.com/acme/../../../etc', undefined],
  ])('leads %s to %s', (url, expected) => {
    expect(mirrored(url, mirrors)).toBe(expected);
  });

  it.each([':5000', ':5001', ''])('takes the entry with the port %j, of those for one host', (port) => {
    const byPort = new Map([':5000', '', ':5001'].map((one) => [`oci://registry.example${one}`, `copy${one}`]));

    expect(mirrored(`oci://registry.example${port}/web`, byPort)).toBe(`copy${port}/web`);
  });
});

it('takes the credentials out of a URL', () => {
  expect(withoutCredentials('https://bot:p@ss@git.example/a')).toBe('https://git.example/a');
});
