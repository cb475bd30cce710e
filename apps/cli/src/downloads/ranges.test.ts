import { newestOf } from '@keelguard/core/delivery/versions';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { expect, it } from 'vitest';
import { chartAt, newUser } from '../../test/downloads.js';
import { rendererPaths } from '../../test/renderers.js';

const OPERATORS = ['', '=', '!=', '>', '<', '>=', '=>', '<=', '=<', '~', '~>', '^', '>= '];
const BOUNDS =
  '* 0 0.0 0.0.0 0.0.3 0.2 0.2.3 1 1.x 1.2 1.2.X v1.2.3 1.2.3-rc.1 1.2-0 1.x.x-0 *-0 1.2.3+b 2 1.x.3 01.02';
const RANGES = [
  ...OPERATORS.flatMap((operator) => BOUNDS.split(' ').map((bound) => operator + bound)),
  ...[
    '>=1, <2',
    '>=1 <2',
    '>=1,<2,!=1.2.3',
    '> 1.0 , < 2',
    '1 - 1.2',
    '0.2.3 - 2.0.0-0',
    '1.2 - 1.3, !=1.2.3',
    ' 1.2 ',
  ],
  ...['^0.2 || ^2', '>=1.0.0-0 <2.0.0', '>=2.0.0-0 || 1.x', '<2, >=1.2.3-alpha', '0.2 - 1 || 2 - 3'],
];
const VERSIONS =
  '0.0.0 0.0.3 0.0.4 0.1.0 0.2.3 0.2.9 0.3.0-a 1 1.0.0-0 1.1.9 v1.2 1.2.0-0 1.2.3-rc.1 1.2.3-rc.2 1.2.3 1.2.3+a 1.2.4 1.3.0-rc.1 1.03.0 2.0.0-rc.1 2.0.0 2.1.0 10.0.0'.split(
    ' ',
  );
const TEMPLATE = `fits:{{ range $range := .Values.ranges }}
- "{{ range $.Values.versions }}{{ if semverCompare $range . }}{{ . }} {{ end }}{{ end }}"{{ end }}\n`;

it.each(Object.entries(rendererPaths ?? {}))('reads ranges as %s does', async (_, path) => {
  const values = JSON.stringify({ ranges: RANGES, versions: VERSIONS });
  const chart = scratchFolder({ ...chartAt('1.0.0'), 'values.yaml': values, 'templates/fits.yaml': TEMPLATE });
  const { stdout } = await newUser({ path }).helm('template', chart);
  const ofHelm = Array.from(stdout.matchAll(/^- "(.*?) ?"$/gm), ([, fitting], index) => [RANGES[index], fitting]);

  const fitting = (range) => VERSIONS.filter((version) => newestOf([version], range)).join(' ');
  expect(RANGES.map((range) => [range, fitting(range)])).toEqual(ofHelm);
});
