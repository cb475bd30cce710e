import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../packages/testkit/src/vitest.js';
import { checkPaths, data } from './support.js';

const LAYERS_IN_SCOPE = ['api', 'decode', 'schema'];

describe("a real API server's verdicts", { timeout: 120_000 }, () => {
  it.each([
    { part: 'builtin', flags: [] },
    { part: 'crd', flags: ['--crds', data('corpus/crds')] },
  ])('$part: refuses nothing valid, and catches all that a schema can', ({ part, flags }) => {
    const cases = readFileSync(data(`corpus/${part}.jsonl`), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const folder = scratchFolder(
      Object.fromEntries(cases.map(({ id, object }) => [`${id}.json`, JSON.stringify(object, null, 1)])),
    );
    const isRefusal = ({ rule, severity }) => severity === 'error' && /^(input|kubernetes)\//.test(rule);
    const refused = new Set(
      checkPaths(folder, ...flags)
        .objects.filter(({ findings }) => findings.some(isRefusal))
        .map(({ file }) => basename(file, '.json')),
    );
    const valid = cases.filter((testCase) => testCase.valid);
    const inScope = cases.filter(({ layer }) => LAYERS_IN_SCOPE.includes(layer));
    console.log(
      `${part}: ${valid.length} valid; ${cases.length - valid.length} invalid, ${inScope.length} of them by schema; ${refused.size} refused`,
    );

    expect(Math.min(valid.length, inScope.length)).toBeGreaterThan(0);
    expect(valid.filter(({ id }) => refused.has(id)).map(({ id }) => id)).toEqual([]);
    expect(inScope.filter(({ id }) => !refused.has(id)).map(({ id, message }) => `${id}: ${message}`)).toEqual([]);
  });
});
