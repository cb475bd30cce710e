import { dirname, join, relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../packages/testkit/src/vitest.js';
import { checkPaths, data, readJson } from './support.js';

describe("with Fleet's and Gardener's real CRDs", () => {
  const crds = ['--crds', data('upstream/crds')];

  it.each(['fleet', 'gardener'])('every %s case keeps its verdict and its rules', (family) => {
    const cases = readJson(`upstream/cases/${family}.json`);
    const files = cases.flatMap(({ id, object, existing = [] }) => [
      [`${id}/object.json`, JSON.stringify(object)],
      [`${id}/existing.json`, JSON.stringify({ apiVersion: 'v1', kind: 'List', items: existing })],
    ]);
    const folder = scratchFolder({ ...Object.fromEntries(files), 'keelguard.yaml': 'sets: ["*"]' });
    const paths = cases.flatMap(({ id }) => [
      join(folder, id, 'object.json'),
      '--existing',
      join(folder, id, 'existing.json'),
    ]);

    const { objects } = checkPaths(...paths, ...crds, '--config', join(folder, 'keelguard.yaml'));

    expect(
      objects.map(({ file, status, findings }) => ({
        id: dirname(relative(folder, file)),
        status,
        rules: findings
          .map(({ rule }) => rule)
          .filter((rule) => rule.startsWith(`${family}/`))
          .sort(),
      })),
    ).toEqual(
      cases.map(({ id, valid, rules }) => ({ id, status: valid ? 'valid' : 'invalid', rules: rules.toSorted() })),
    );
  });

  it("the projects' own examples pass", () => {
    const { summary } = checkPaths(data('upstream/examples'), ...crds);

    expect(summary.errors).toBe(0);
    expect(summary.valid).toBeGreaterThan(0);
  });
});
