import { describe, expect, it } from 'vitest';
import { findCircles, findImportFaults } from './imports.js';

describe('the direction of imports', () => {
  it.each([
    ['apps/cli/src/a.ts', '@keelguard/core/host/gather'],
    ['apps/cli/src/a.ts', '@keelguard/kube'],
    ['apps/cli/src/a.test.ts', '@keelguard/testkit'],
    ['packages/kube/src/a.ts', '@keelguard/core/object/json'],
    ['packages/core/src/host/a.ts', 'node:fs'],
    ['packages/core/src/rules/kubernetes/a.ts', 'node:crypto'],
    ['packages/core/src/rules/a.ts', '../object/json.js'],
    ['packages/core/src/engine/a.ts', '../config/config.js'],
    ['packages/core/src/library.ts', './workflows/a.js'],
    ['packages/core/src/object/a.test.ts', '../workflows/a.js'],
  ])('lets %s import %s', (file, specifier) => {
    expect(findImportFaults(file, `import { a } from '${specifier}';`)).toEqual([]);
  });

  it.each([
    ['packages/core/src/a.ts', '@keelguard/kube'],
    ['packages/core/src/a.ts', '../../kube/src/a.js'],
    ['packages/core/src/a.ts', 'fs'],
    ['packages/core/src/a.ts', 'node:crypto'],
    ['packages/core/src/rules/kubernetes/a.ts', 'node:fs'],
    ['packages/core/src/library.ts', './host/gather.js'],
    ['packages/core/src/schema/custom/a.ts', '../../rules/a.js'],
    ['packages/core/src/cel/a.ts', '../labels/a.js'],
    ['packages/core/src/rules/a.ts', '../utils/a.js'],
    ['packages/core/src/a.ts', './object/json.js'],
    ['packages/kube/src/a.ts', '@keelguard/cli'],
    ['apps/webhook/src/a.ts', '@keelguard/cli'],
    ['apps/cli/src/a.ts', '@keelguard/testkit'],
  ])('keeps %s from importing %s', (file, specifier) => {
    expect(findImportFaults(file, `import { a } from '${specifier}';`)).toHaveLength(1);
  });

  it('sees every form of import, and gives its line', () => {
    const text = "import 'fs';\nexport * from 'fs';\nawait import('fs');\nimport type {\n  A,\n} from \"fs\";";

    expect(findImportFaults('packages/core/src/a.ts', text).map((fault) => fault.split(':')[1])).toEqual([
      '1',
      '2',
      '3',
      '6',
    ]);
  });
});

describe('circles of folders', () => {
  const circlesAmong = (imports) =>
    findCircles(
      new Map(Object.entries(imports).map(([file, target]) => [`packages/kube/src/${file}`, `import '${target}';`])),
    );

  it('are named with an import for each step', () => {
    expect(circlesAmong({ 'a/x.ts': '../b/x.js', 'b/y.ts': '../c/x.js', 'c/y.ts': '../a/y.js' })).toEqual([
      expect.stringMatching(/a\/x.ts imports .*b\/y.ts imports .*c\/y.ts imports /),
    ]);
  });

  it.each([
    ['a folder and one inside it', { 'a/x.ts': './b/x.js', 'a/b/y.ts': '../y.js' }, 1],
    ['two ways to one folder', { 'a/x.ts': '../b/x.js', 'a/y.ts': '../c/x.js', 'b/x.ts': '../c/x.js' }, 0],
    ['files of one folder', { 'a/x.ts': './y.js', 'a/y.ts': './x.js' }, 0],
    ['a test that imports back', { 'a/x.ts': '../b/x.js', 'b/x.test.ts': '../a/x.js' }, 0],
  ])('count for %s', (_, imports, expected) => {
    expect(circlesAmong(imports)).toHaveLength(expected);
  });
});
