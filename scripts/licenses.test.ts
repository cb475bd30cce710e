import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../packages/testkit/src/vitest.js';
import { licensesOf } from './licenses.mjs';

function licensesFor(manifest, files) {
  const folder = 'node_modules/.pnpm/x/node_modules/@scope/x';
  const all = { 'package.json': JSON.stringify({ name: '@scope/x', version: '1.2.3', ...manifest }), ...files };
  const root = scratchFolder(
    Object.fromEntries(Object.entries(all).map(([name, text]) => [`${folder}/${name}`, text])),
  );
  return licensesOf([`${folder}/a.js`, `${folder}/lib/b.js`, 'packages/core/src/own.ts'], root);
}

describe('the licences of bundled libraries', () => {
  it('has each library once, with every licence and notice', () => {
    const files = {
      'LICENSE-APACHE': 'first\n',
      'LICENSE-MIT': 'second\n',
      'CopyrightNotice.txt': 'holder\n',
      NOTICE: 'notice\n',
      'README.md': 'usage\n',
    };

    expect(licensesFor({}, files)).toBe('== @scope/x 1.2.3 ==\n\nfirst\n\nsecond\n\nholder\n\nnotice\n');
  });

  it.each([
    [
      'its README',
      { 'README.md': '## License\n\nCopyright 2020 The Makers.\n[MIT](link)' },
      'Copyright 2020 The Makers.',
    ],
    ['its author', {}, 'Copyright (c) The Authors'],
  ])('spells out an MIT licence that is only named, with the holder from %s', (_, files, copyright) => {
    expect(licensesFor({ license: 'MIT', author: 'The Authors' }, files)).toContain(
      `==\n\n${copyright}\n\nPermission is hereby granted`,
    );
  });

  it.each([
    ['another licence', { license: 'ISC', author: 'The Authors' }],
    ['no holder', { license: 'MIT' }],
  ])('fails for a library with no text and %s', (_, manifest) => {
    expect(() => licensesFor(manifest, { NOTICE: 'notice' })).toThrow('@scope/x 1.2.3 has no licence text');
  });
});
