import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../packages/testkit/src/vitest.js';
import { isSameField } from '../scripts/differential/compare.js';
import { checkPaths, data, linesOf, readJson } from './support.js';

/** The corpus was recorded on 1.34. A later server's verdict is on record only where it differs. */
function casesOf(part, server) {
  const changed = new Map(linesOf('releases/changed-verdicts.jsonl').map((row) => [row.id, row[server]]));
  return linesOf(`${part}.jsonl`).map((one) => {
    const verdict = changed.get(one.id);
    return verdict && verdict.valid !== one.valid ? { ...one, fields: [], ...verdict } : one;
  });
}

const CRDS = ['--crds', data('corpus/crds')];
const PARTS = [
  ...['1.34.3', '1.35.6', '1.36.3'].flatMap((server) => [
    { server, part: 'corpus/builtin', flags: [] },
    { server, part: 'corpus/crd', flags: CRDS },
  ]),
  // The record of changed verdicts has no updates.
  { server: '1.34.3', part: 'corpus/updates', flags: CRDS },
  { server: '1.35.6', part: 'releases/1.35/builtin', flags: [] },
  { server: '1.36.3', part: 'releases/1.36/builtin', flags: [] },
];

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
  // Each case is a cluster of its own, so that one's LimitRange or policy cannot change another's verdict.
  const folder = folderOf('object');
  const config = join(folder, 'keelguard.yaml');
  writeFileSync(config, 'sets: ["*.json"]\n');
  return checkPaths(folder, '--config', config, ...existing, ...flags).objects.map(({ file, kind, findings }) => [
    basename(file, '.json'),
    // The server was asked about the object alone, so what admission/pod says of its pods does not count.
    findings
      .filter(({ rule, severity }) => severity === 'error' && /^(input|kubernetes|admission)\//.test(rule))
      .filter(({ rule }) => rule !== 'admission/pod' || kind === 'Pod'),
  ]);
}

describe('the shortcut for plain workloads', { timeout: 300_000 }, () => {
  const workloads = ['corpus/builtin', 'releases/1.35/builtin', 'releases/1.36/builtin']
    .flatMap((part) => linesOf(`${part}.jsonl`))
    .filter(({ object }) => object.spec?.template || object.spec?.jobTemplate);

  it.each(['1.29', '1.31', '1.32', '1.33', '1.37'])('hides no fault of their pods in %s', (version) => {
    const folder = scratchFolder(
      Object.fromEntries(workloads.map((one) => [`${one.id}.json`, JSON.stringify(one.object)])),
    );
    const config = join(folder, 'keelguard.yaml');
    const refusedWith = (setting) => {
      writeFileSync(config, `sets: ["*.json"]\n${setting}\n`);
      return checkPaths(folder, '--config', config, '--kubernetes-version', version)
        .objects.filter(({ findings }) => findings.some(({ severity }) => severity === 'error'))
        .map(({ file }) => file);
    };

    // With a level, even one that allows all, each workload's pods are made.
    const refused = refusedWith('podSecurity: privileged');
    expect(refused.length).toBeGreaterThan(0);
    expect(refusedWith('')).toEqual(refused);
  });
});

describe("a real API server's verdicts", { timeout: 300_000 }, () => {
  it.each(PARTS)('$server, $part: refuses what the server refused, and nothing else', ({ server, part, flags }) => {
    const cases = casesOf(part, server);
    const all = [...flags, '--kubernetes-version', server];
    const refusals = new Map(inBatches(cases).flatMap((batch) => refusalsIn(batch, all)));
    const isRefused = ({ id }) => refusals.get(id).length > 0;
    const valid = cases.filter((one) => one.valid);
    const invalid = cases.filter((one) => !one.valid);
    const located = invalid.filter(({ fields }) => fields.length > 0);
    const sameField = located.filter(({ id, fields }) =>
      refusals.get(id).some(({ field }) => fields.some((theirs) => isSameField(field, theirs))),
    );
    const samePercent = (100 * sameField.length) / located.length;
    console.log(
      `${server}, ${part}: ${valid.filter(isRefused).length} false alarms in ${valid.length}; ` +
        `caught ${invalid.filter(isRefused).length} of ${invalid.length}; same field ${samePercent.toFixed(1)}%`,
    );

    expect(Math.min(valid.length, invalid.length)).toBeGreaterThan(0);
    expect(valid.filter(isRefused).map(({ id }) => id)).toEqual([]);
    expect(invalid.filter((one) => !isRefused(one)).map(({ id, message }) => `${id}: ${message}`)).toEqual([]);
    expect(samePercent).toBeGreaterThanOrEqual(95);
  });

  it.each(readJson('releases/samples/verdicts.json'))('$kubernetesVersion: $file', (sample) => {
    const { file, existing, kubernetesVersion, valid, field } = sample;
    const path = (name) => data(`releases/samples/${name}`);
    const flags = ['--kubernetes-version', kubernetesVersion, ...(existing ? ['--existing', path(existing)] : [])];

    const errors = checkPaths(path(file), ...flags)
      .objects.flatMap(({ findings }) => findings)
      .filter(({ severity }) => severity === 'error');

    expect(errors.map((error) => error.field)).toEqual(valid ? [] : expect.arrayContaining([field]));
  });
});
