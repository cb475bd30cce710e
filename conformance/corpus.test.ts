import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../packages/testkit/src/vitest.js';
import { isSameField } from '../scripts/differential/compare.js';
import { checkPaths, data } from './support.js';

const casesOf = (part) =>
  readFileSync(data(`corpus/${part}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** An old version is found by identity, so two updates of one object need separate runs. */
function inBatches(cases) {
  const uses = new Map();
  const batches = [];
  for (const one of cases) {
    const identity = one.old ? `${one.old.kind}/${one.old.metadata.name}` : one.id;
    const index = uses.get(identity) ?? 0;
    uses.set(identity, index + 1);
    batches[index] ??= [];
    batches[index].push(one);
  }
  return batches;
}

function refusalsIn(batch, flags) {
  const folderOf = (key) =>
    scratchFolder(Object.fromEntries(batch.map((one) => [`${one.id}.json`, JSON.stringify(one[key], null, 1)])));
  const existing = batch[0].old ? ['--existing', folderOf('old')] : [];
  return checkPaths(folderOf('object'), ...existing, ...flags).objects.map(({ file, findings }) => [
    basename(file, '.json'),
    findings.filter(({ rule, severity }) => severity === 'error' && /^(input|kubernetes)\//.test(rule)),
  ]);
}

describe("a real API server's verdicts", { timeout: 300_000 }, () => {
  it.each([
    { part: 'builtin', flags: [] },
    { part: 'crd', flags: ['--crds', data('corpus/crds')] },
    { part: 'updates', flags: ['--crds', data('corpus/crds')] },
  ])('$part: refuses what the server refused, and nothing else', ({ part, flags }) => {
    const cases = casesOf(part);
    const refusals = new Map(inBatches(cases).flatMap((batch) => refusalsIn(batch, flags)));
    const isRefused = ({ id }) => refusals.get(id).length > 0;
    const valid = cases.filter((one) => one.valid);
    const invalid = cases.filter((one) => !one.valid);
    const located = invalid.filter(({ fields }) => fields.length > 0);
    const sameField = located.filter(({ id, fields }) =>
      refusals.get(id).some(({ field }) => fields.some((theirs) => isSameField(field, theirs))),
    );
    const samePercent = (100 * sameField.length) / located.length;
    console.log(
      `${part}: ${valid.filter(isRefused).length} false alarms in ${valid.length}; ` +
        `caught ${invalid.filter(isRefused).length} of ${invalid.length}; same field ${samePercent.toFixed(1)}%`,
    );

    expect(Math.min(valid.length, invalid.length)).toBeGreaterThan(0);
    expect(valid.filter(isRefused).map(({ id }) => id)).toEqual([]);
    expect(invalid.filter((one) => !isRefused(one)).map(({ id, message }) => `${id}: ${message}`)).toEqual([]);
    expect(samePercent).toBeGreaterThanOrEqual(95);
  });
});
