import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { keelguard, manifest, root } from '../../test/support.js';

const good = manifest('ConfigMap', 'good');
const bad = manifest('ConfigMap', 'Bad');
const custom = manifest('Promotion', 'a', '', 'shop.example.com/v1');
const promotionCrd = readFileSync(join(root, 'examples/shop/crds/promotion.yaml'), 'utf8');

describe('keelguard check', () => {
  it.each([
    ['valid input', [], good, 0],
    ['an error', ['-'], bad, 1],
    ['a warning', [], custom, 0],
    ['a warning under --fail-on warning', ['--fail-on', 'warning'], custom, 1],
    ['text that is no manifest', [], 'Error: no chart', 1],
    ['a skipped kind', ['--skip', 'Secret,ConfigMap', '--skip', 'Pod'], bad, 0],
    ['a kind skipped in another group', ['--skip', 'ConfigMap.apps'], bad, 1],
    ['an object that is not selected', ['-l', 'app=web'], bad, 0],
    [
      'a kind that an older version lacks',
      ['--kubernetes-version', '1.29'],
      manifest('DeviceClass', 'a', '', 'resource.k8s.io/v1'),
      1,
    ],
  ])('exits on %s', async (_, flags, input, status) => {
    expect(await keelguard(['check', ...flags], { input })).toMatchObject({ status });
  });

  it.each([
    [[], 'found no YAML or JSON document in <stdin>'],
    [['a.yaml', '-'], 'found no YAML or JSON document in <stdin>'],
    [['a.yaml', '--config', ''], 'path is empty'],
    [['empty'], 'found no YAML or JSON document in empty'],
    [['chart'], 'cannot render chart/Chart.yaml: helm is not on PATH'],
    [['gone'], 'gone: no such file'],
    [['a.yaml', '--crds', 'gone'], 'gone: no such file'],
    [['a.yaml', '--existing', 'broken.txt'], 'broken.txt:1:'],
    [['a.yaml', '--config', 'gone'], 'gone: no config'],
    [['a.yaml', '--config', 'bad.txt'], 'bad.txt:2:1: '],
    [['a.yaml', '--config', 'lost.txt'], 'lost.txt:1:8: crds'],
    [['-', '--crds', '-'], 'only once'],
    [['a.yaml', '--kubernetes-version', '1.28'], '--kubernetes-version: '],
    [['a.yaml', '-n', 'Shop'], '--namespace: '],
    [['a.yaml', '-n', '8'], 'give --threads 8 for a number of threads, or --namespace 8'],
    [['a.yaml', '-n16', '--namespace', 'shop'], '--threads 16'],
    [['a.yaml', '-l', 'a in b'], '--selector: '],
    [['a.yaml', '--skip', 'v1/Pod'], '--skip: '],
    [['a.yaml', '-o', 'xml'], 'text, json'],
    [['a.yaml', '--crd', 'a'], '--crds'],
  ])('cannot do its job with %j', async (args, message) => {
    const cwd = scratchFolder({
      'a.yaml': good,
      'empty/a.yaml': '# later',
      'chart/Chart.yaml': '',
      'broken.txt': '"',
      'bad.txt': '\nrule: {}',
      'lost.txt': 'crds: [gone]',
    });

    const { status, stdout, stderr } = await keelguard(['check', ...args], { cwd });

    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(/^keelguard: .*\n$/);
    expect(stderr).toContain(message);
  });

  it.each([
    [['--namespace', '8'], '8'],
    [['-n', '8a'], '8a'],
    [['-n', 'a', '--namespace', 'b'], 'b'],
    [['--namespace', 'a', '-n', 'b'], 'b'],
  ])('takes the namespace from %j', async (args, namespace) => {
    const { stdout } = await keelguard(['check', '-o', 'json', ...args], { input: good });

    expect(JSON.parse(stdout).objects).toMatchObject([{ namespace }]);
  });

  it('does not wait for a terminal to type manifests', async () => {
    expect(await keelguard(['check'], { terminal: true })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('keelguard check .'),
    });
  });

  it('skips other YAML in a folder, but refuses it by name', async () => {
    const cwd = scratchFolder({ 'a.yaml': good, 'values.yaml': 'replicas: 1' });

    expect(await keelguard(['check', '.'], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('1 skipped'),
    });
    expect(await keelguard(['check', 'values.yaml'], { cwd })).toMatchObject({ status: 1 });
  });

  it("finds the config in the working folder, and takes its paths from the config's own", async () => {
    const config = 'crds: [vendor]\nignorePaths: [vendor, old/**]';
    const cwd = scratchFolder({
      'repo/keelguard.yaml': config,
      'repo/vendor/crd.yaml': promotionCrd,
      'repo/old/a.yaml': bad,
      'repo/a.yaml': custom,
    });
    const rulesOf = ({ stdout }) =>
      JSON.parse(stdout).objects.flatMap(({ findings }) => findings.map(({ rule }) => rule));

    expect(rulesOf(await keelguard(['check', '.', '-o', 'json'], { cwd: join(cwd, 'repo') }))).toEqual([
      'kubernetes/schema',
    ]);
    expect(
      rulesOf(await keelguard(['check', 'repo', '-o', 'json', '--config', 'repo/keelguard.yaml'], { cwd })),
    ).toEqual(['kubernetes/schema']);
  });

  it('reports an expired exception, even one that would match nothing', async () => {
    const cwd = scratchFolder({
      'keelguard.yaml': 'exceptions:\n  - {rule: fleet/*, reason: moving, expires: 2027-01-14}',
    });

    expect(await keelguard(['check'], { cwd, input: good })).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/keelguard.yaml:2: .*expired on 2027-01-14/),
    });
  });

  it('takes the CRDs of a chart, and none of its templates', async () => {
    const cwd = scratchFolder({
      'chart/Chart.yaml': '',
      'chart/crds/a.yaml': promotionCrd,
      'chart/templates/a.yaml': 'apiVersion: "',
    });

    expect(await keelguard(['check', '--crds', 'chart'], { cwd, input: custom })).toMatchObject({
      status: 1,
      stderr: '',
    });
  });

  it('says so when nothing was checked, or no CRD was found', async () => {
    const { stderr } = await keelguard(['check', '.', '--crds', '.'], {
      cwd: scratchFolder({ 'values.yaml': 'a: b' }),
    });

    expect(stderr).toMatch(/hold no .*CustomResourceDefinition\n.*no object was checked/);
  });
});
