import { describe, expect, it } from 'vitest';
import { findImportFaults } from './imports.js';

describe('the direction of imports', () => {
  it.each([
    ['apps/cli/src/a.ts', '@keelguard/core/host'],
    ['apps/cli/src/a.ts', '@keelguard/kube'],
    ['apps/cli/src/a.test.ts', '@keelguard/testkit'],
    ['packages/kube/src/a.ts', '@keelguard/core'],
    ['packages/core/src/host/a.ts', 'node:fs'],
    ['packages/core/src/rules/kubernetes/a.ts', 'node:crypto'],
    ['packages/core/src/rules/a.ts', '../object/json.js'],
  ])('lets %s import %s', (file, specifier) => {
    expect(findImportFaults(file, `import { a } from '${specifier}';`)).toEqual([]);
  });

  it.each([
    ['packages/core/src/a.ts', '@keelguard/kube'],
    ['packages/core/src/a.ts', '../../kube/src/a.js'],
    ['packages/core/src/a.ts', 'fs'],
    ['packages/core/src/a.ts', 'node:crypto'],
    ['packages/core/src/rules/kubernetes/a.ts', 'node:fs'],
    ['packages/core/src/a.ts', './host/index.js'],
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
