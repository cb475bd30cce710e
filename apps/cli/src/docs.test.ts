import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { repositoryWith } from '../test/gitops.js';
import { PATH } from '../test/renderers.js';
import { keelguard, manifest, root } from '../test/support.js';

const page = (path) => readFileSync(join(root, path), 'utf8');
const exampleIn = (path, language) => page(path).split(`\`\`\`${language}\n`)[1].split('```')[0];

describe('the docs', () => {
  it('have the current rule reference; `npm run generate:docs` writes it', async () => {
    expect(page('docs/rules.md')).toBe((await keelguard(['rules', '-o', 'markdown'])).stdout);
  });

  it.each([
    ['README.md', 'check examples/broken', 1],
    ['docs/check.md', 'check examples/shop', 0],
    ['docs/configuration.md', 'check examples/shop --config examples/keelguard.yaml', 0],
    ['docs/testing.md', 'test examples/plugin/tests/own-domain.yaml --config examples/plugin/keelguard.yaml', 0],
    ['docs/label.md', 'label examples/shop/namespace.yaml --app shop', 0],
  ])('show in %s how the output of %s starts', async (path, command, expected) => {
    const shown = exampleIn(path, 'text');

    const { status, stdout } = await keelguard(command.split(' '));

    expect(page(path)).toContain(command);
    expect({ status, start: stdout.slice(0, shown.length) }).toEqual({ status: expected, start: shown });
  });

  it.skipIf(!PATH)('show the finding that a mistake in the Flux example gives', async () => {
    const cwd = repositoryWith('examples/flux');
    const patch = join(cwd, 'examples/flux/apps/production/shop-resources.yaml');
    writeFileSync(patch, readFileSync(patch, 'utf8').replace('512Mi', '512MB'));

    const { stdout } = await keelguard(['check', 'examples/flux'], { cwd, env: { PATH } });

    expect(stdout).toContain(exampleIn('docs/gitops.md', 'text'));
  });

  it.each([
    ['check', 'check'],
    ['test', 'testing'],
    ['label', 'label'],
    ['sync', 'sync'],
    ['canary', 'canary'],
    ['install', 'servers'],
  ])('name every flag of %s', async (command, topic) => {
    const flags = (await keelguard([command, '--help'])).stdout.match(/--(?!help)[a-z-]+(?= )/g);

    expect(flags.filter((flag) => !page(`docs/${topic}.md`).includes(flag))).toEqual([]);
  });

  it.each(['canary', 'controller'])('show in %s.md an object that check knows with no CRD', async (topic) => {
    const input = exampleIn(`docs/${topic}.md`, 'yaml');

    expect((await keelguard(['check', '--fail-on', 'warning'], { input })).stdout).toMatch(/1 valid.* 0 warnings/);
    expect(await keelguard(['check'], { input: `${input}  intervall: 1m\n` })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('unknown field "intervall"'),
    });
  });

  it('show a config that loads', async () => {
    const cwd = scratchFolder({
      'keelguard.yaml': exampleIn('docs/configuration.md', 'yaml'),
      'vendor/crds/a.yaml': page('examples/shop/crds/promotion.yaml'),
      'vendor/schemas/README.md': '',
    });

    expect(await keelguard(['check'], { cwd, input: manifest('ConfigMap', 'a') })).toMatchObject({
      status: 0,
      stderr: '',
    });
  });
});
