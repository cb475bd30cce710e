import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { keelguard, manifest } from '../../test/support.js';

const CLEAR = '\r\x1b[K';
const configMaps = (count) => Array.from({ length: count }, (_, at) => manifest('ConfigMap', `a${at}`)).join('---\n');

describe('the progress of a check', () => {
  it.each([
    [
      'is shown and wiped on a terminal',
      1500,
      { terminal: true },
      `${CLEAR}checking file 1 of 1, 1000 objects so far${CLEAR}`,
    ],
    ['is not shown for a few objects', 10, { terminal: true }, ''],
    ['is not shown in a log', 1500, {}, ''],
    ['is not shown on a dumb terminal', 1500, { terminal: true, env: { TERM: 'dumb' } }, ''],
  ])('%s', async (_, count, options, stderr) => {
    const cwd = scratchFolder({ 'a.yaml': configMaps(count) });

    expect(await keelguard(['check', '.'], { cwd, ...options })).toMatchObject({ status: 0, stderr });
  });

  it('counts the renders, and is wiped before an error', async () => {
    const cwd = scratchFolder({ 'kustomization.yaml': 'resources: [a.yaml]', 'a.yaml': configMaps(1) });

    const { stderr } = await keelguard(['check', '.'], { cwd, terminal: true, env: { PATH: cwd } });

    expect(stderr.split(CLEAR)).toEqual(['', 'rendering 1 of 1', expect.stringMatching(/^keelguard: cannot render/)]);
  });
});
