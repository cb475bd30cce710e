import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { keelguard, manifest, root } from '../test/support.js';

const page = (path) => readFileSync(join(root, path), 'utf8');

describe('the docs', () => {
  it('have the current rule reference; `npm run generate:docs` writes it', async () => {
    expect(page('docs/rules.md')).toBe((await keelguard(['rules', '-o', 'markdown'])).stdout);
  });

  it.each([
    ['shop', 0],
    ['broken', 1],
  ])('show the real output for examples/%s', async (folder, expected) => {
    const { status, stdout } = await keelguard(['check', `examples/${folder}`]);

    expect(status).toBe(expected);
    expect(page('README.md')).toContain(stdout);
  });

  it.each([
    ['check', 'check'],
    ['label', 'label'],
    ['sync', 'sync'],
    ['canary', 'canary'],
    ['install', 'servers'],
  ])('name every flag of %s', async (command, topic) => {
    const flags = (await keelguard([command, '--help'])).stdout.match(/--(?!help)[a-z-]+(?= )/g);

    expect(flags.filter((flag) => !page(`docs/${topic}.md`).includes(flag))).toEqual([]);
  });

  it.each(['canary', 'sources'])('show in %s.md an object that check knows with no CRD', async (topic) => {
    const [, input] = /```yaml\n(.*?)```/s.exec(page(`docs/${topic}.md`));

    expect((await keelguard(['check', '--fail-on', 'warning'], { input })).stdout).toMatch(/1 valid.* 0 warnings/);
    expect(await keelguard(['check'], { input: `${input}  intervall: 1m\n` })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('unknown field "intervall"'),
    });
  });

  it('show a config that loads', async () => {
    const [, config] = /```yaml\n(.*?)```/s.exec(page('docs/configuration.md'));
    const cwd = scratchFolder({
      'keelguard.yaml': config,
      'vendor/crds/a.yaml': page('examples/shop/crds/promotion.yaml'),
    });

    expect(await keelguard(['check'], { cwd, input: manifest('ConfigMap', 'a') })).toMatchObject({
      status: 0,
      stderr: '',
    });
  });
});
