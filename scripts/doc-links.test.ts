import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { filesUnder, root } from './steps.mjs';

const pages = ['README.md', ...filesUnder('docs'), ...filesUnder('examples')].filter((file) => file.endsWith('.md'));
const proseOf = (page) => readFileSync(join(root, page), 'utf8').replace(/^```.*?^```/gms, '');

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));

describe('the links of the manual', () => {
  it.each(pages)('lead from %s to files and headings that exist', (page) => {
    const isBroken = ({ file, anchor }) =>
      !existsSync(join(root, file)) || (anchor && !anchorsOf(file).includes(anchor));

    expect(linksOf(page).filter(isBroken)).toEqual([]);
  });

  it('lead from the README to every page', () => {
    expect(linksOf('README.md').map(({ file }) => file)).toEqual(expect.arrayContaining(filesUnder('docs')));
  });
});
