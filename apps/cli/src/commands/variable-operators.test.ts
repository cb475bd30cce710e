// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are what is tested
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { keelguard, manifest } from '../../test/support.js';

const BRANCH = ['--var', 'B=feat/x'];
const configMap = (name, ...lines) => manifest('ConfigMap', name, `data:\n  ${lines.join('\n  ')}\n`);
const check = (files) => keelguard(['check', '.', ...BRANCH], { cwd: scratchFolder(files) });

describe('a placeholder that cannot be filled in', () => {
  it.each([
    ['an operator that Flux lacks', ['a: x${B-hunter2}'], 'a.yaml:6:7'],
    ['a line of a script', ['a: |', '  # ${B[hunter2]}'], 'a.yaml:7:7'],
    ['a "}" that only a later field has', ['a: ${B:-hunter2', 'b: ${B}', 'c: "}"'], 'a.yaml:6:6'],
  ])('is an error with its place, and without its operand: %s', async (_, lines, place) => {
    const { status, stdout } = await check({ 'a.yaml': configMap('a', ...lines) });

    expect(status).toBe(1);
    expect(stdout).toContain(`${place}: error input/syntax`);
    expect(stdout).toContain('cannot be filled in');
    expect(stdout).not.toContain('hunter2');
  });

  it.each([
    ['a comment', { 'a.yaml': configMap('a', 'a: b # ${B-x}') }],
    ['a file that is no manifest', { 'a.yaml': configMap('a', 'a: b'), 'tasks.yaml': 'run: echo ${B[0]}' }],
    ['an escape', { 'a.yaml': configMap('a', 'a: $${B[0]}') }],
  ])('is no error in %s', async (_, files) => {
    expect(await check(files)).toMatchObject({ status: 0 });
  });
});

await describeCluster('operators in a sync', (cluster) => {
  const sync = (source, files) =>
    keelguard(['sync', '.', '--source', source, ...BRANCH], {
      cwd: scratchFolder(files),
      env: { KUBECONFIG: cluster().kubeconfigWith({}) },
    });
  const dataOf = async (name) =>
    JSON.parse((await cluster().kubectl(['get', 'configmap', name, '-o', 'json'])).stdout).data;

  it('store what Flux would, however the placeholder is quoted', async () => {
    const slug = '${B//\\//-}';
    const lines = [`plain: ${slug}`, `single: '${slug}'`, `double: ${JSON.stringify(slug)}`, 'needed: ${B:?needed}'];

    expect(await sync('filled', { 'a.yaml': configMap('filled', ...lines) })).toMatchObject({ status: 0 });
    expect(await dataOf('filled')).toEqual({ plain: 'feat-x', single: 'feat-x', double: 'feat-x', needed: 'feat/x' });
  });

  it('neither store nor prune if one cannot be filled in', async () => {
    const other = { 'b.yaml': configMap('other', 'a: b') };
    await sync('unfilled', { ...other, 'a.yaml': configMap('unfilled', 'a: ${B}') });

    const { status, stderr } = await sync('unfilled', { ...other, 'a.yaml': configMap('unfilled', 'a: ${B/x}') });

    expect(status).toBe(1);
    expect(stderr).toMatch(/a\.yaml.*line 6 cannot be filled in/);
    expect(await dataOf('unfilled')).toEqual({ a: 'feat/x' });
  });
});
