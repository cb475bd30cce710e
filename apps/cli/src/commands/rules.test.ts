import { RULES } from '@keelguard/core/rules/index';
import { describe, expect, it } from 'vitest';
import { keelguard } from '../../test/support.js';

describe('keelguard rules', () => {
  it('lists every rule once', async () => {
    const { stdout } = await keelguard(['rules']);

    expect(stdout.match(/^\S+/gm)).toEqual([...new Set(RULES.map(({ id }) => id))]);
  });

  it('explains a rule', async () => {
    expect((await keelguard(['rules', 'gardener/replicas'])).stdout).toMatch(
      /Default: error\n.*MachineSet.*\n.*Set replicas to 0 or more/,
    );
  });

  it.each(['labels', 'labels/*'])('takes the family %s', async (family) => {
    expect(JSON.parse((await keelguard(['rules', family, '-o', 'json'])).stdout).rules).toMatchObject([
      { id: 'labels/required' },
      { id: 'labels/pod-template' },
      { id: 'labels/stamp' },
      { id: 'labels/overwritten' },
    ]);
  });

  it('suggests the rule that was meant', async () => {
    expect(await keelguard(['rules', 'patch-path'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"fleet/patch-path"'),
    });
  });
});
