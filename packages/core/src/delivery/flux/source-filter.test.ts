import { describe, expect, it } from 'vitest';
import { treeOf } from '../../../test/flux.js';
import { filesUnder } from './paths.js';
import { filteredTree } from './source-filter.js';

const ALL = ['.sops.yaml', 'a.yaml', 'apps/a.yaml', 'apps/prod/a.yaml', 'apps/prod/b.md', 'docs/apps'];
const FILES = Object.fromEntries([...ALL, '.gitignore'].map((path) => [path, '']));

describe("a source's filter", () => {
  it.each([
    { behaviour: 'has defaults', out: ['.sops.yaml'] },
    { behaviour: 'drops the defaults for any pattern', patterns: '*.md', out: ['apps/prod/b.md'] },
    { behaviour: 'does so for a pattern in any folder', more: { 'docs/.sourceignore': 'a.yaml' }, out: [] },
    { behaviour: 'takes a comment for no pattern', patterns: '# none\n\n', out: ['.sops.yaml'] },
    { behaviour: 'tells a folder from a file', patterns: 'apps/', out: ALL.slice(2, 5) },
    {
      behaviour: 'takes back what is in a folder that is out',
      patterns: '/*\n!/apps/prod/',
      out: [...ALL.slice(0, 3), 'docs/apps'],
    },
    { behaviour: 'anchors a pattern at its file', more: { 'apps/.sourceignore': '/a.yaml\r\n' }, out: ['apps/a.yaml'] },
    {
      behaviour: 'lets spec.ignore win',
      patterns: '!/a.yaml',
      more: { '.sourceignore': 'a.yaml' },
      out: ALL.slice(2, 4),
    },
    { behaviour: 'skips folders for "**"', patterns: '/apps/**/a.yaml', out: ALL.slice(2, 4) },
    { behaviour: 'has no use for "**" alone or in a name', patterns: '/**\napps/**.yaml', out: [] },
    {
      behaviour: 'keeps the folders of a sparse checkout',
      folders: ['apps/prod'],
      out: [...ALL.slice(0, 3), 'docs/apps'],
    },
    { behaviour: 'drops links', links: ['apps/prod'], out: ['.sops.yaml', 'apps/prod/a.yaml', 'apps/prod/b.md'] },
  ])('$behaviour', ({ patterns = '', folders = [], more = {}, links = [], out }) => {
    const tree = filteredTree(treeOf({ ...FILES, ...more }, links), { patterns, folders });

    const kept = filesUnder(tree, '').filter((path) => !(path in more));
    expect(kept).toEqual(ALL.filter((path) => !out.includes(path)));
    expect(ALL.filter((path) => !tree.kindAt(path))).toEqual(out);
  });
});
