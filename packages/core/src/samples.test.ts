import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { fixture, fixtureUrl, objectsSeen } from '../test/support.js';
import { check } from './workflows/check/check-text.js';

const read = (file) => readFileSync(fixtureUrl(`samples/${file}`));

describe('files that other validators misread', () => {
  it.each(fixture('samples/verdicts.json'))('$file', ({ file, valid, objects, field }) => {
    const report = check(read(file), { config: { rules: { 'references/*': 'ignore' } } });
    const fields = report.objects.flatMap(({ findings }) => findings.map((finding) => finding.field));

    expect(report.summary).toMatchObject({ objects, errors: valid ? 0 : 1, warnings: 0, unchecked: 0 });
    expect(fields).toEqual(valid ? [] : [field ?? expect.any(String)]);
  });

  it('reads file modes as octal', () => {
    expect(JSON.stringify(objectsSeen(read('octal-file-mode.yaml'))).match(/(?<=[mM]ode":)\d+/g)).toEqual([
      '420',
      '493',
    ]);
  });
});
