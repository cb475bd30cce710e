import { readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { keelguard, manifest, root } from '../../test/support.js';

const cases = JSON.parse(readFileSync(join(root, 'packages/core/test/fixtures/argocd-label.json'), 'utf8'));
const SHOP = ['label', '--app', 'shop', '--method', 'label', '--key', 'k'];
const plain = (name) => manifest('ConfigMap', name);
const marked = (name, app = 'shop') => manifest('ConfigMap', name, `  labels:\n    k: ${app}\n`);
const read = (cwd, file) => readFileSync(join(cwd, file), 'utf8');

function argsOf({ app, key, method, namespace, installationId }) {
  const flags = Object.entries({ app, key, method, namespace, 'installation-id': installationId });
  return ['label', ...flags.flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, value]))];
}

describe("keelguard label, on Argo CD's cases", () => {
  it.each(cases.filter(({ error }) => !error))('$id', async ({ object, expected, ...mark }) => {
    const input = JSON.stringify(object, undefined, 2);
    const asYaml = (await keelguard(['label', '--remove', '-l', 'never'], { input })).stdout;
    const cwd = scratchFolder({ 'a.json': input, 'b.yaml': asYaml });

    const printed = await keelguard([...argsOf(mark), '.', '-o', 'json'], { cwd });
    await keelguard([...argsOf(mark), '.', '--write'], { cwd });
    const reread = await keelguard(['label', '.', '--remove', '-l', 'never', '-o', 'json'], { cwd });

    expect(JSON.parse(printed.stdout)).toEqual({ apiVersion: 'v1', kind: 'List', items: [expected, expected] });
    expect(JSON.parse(reread.stdout).items).toEqual([expected, expected]);
    expect(await keelguard([...argsOf(mark), '.', '--write'], { cwd })).toEqual({ status: 0, stdout: '', stderr: '' });
  });

  it.each(cases.filter(({ error }) => error))('$id is refused', async ({ object, ...mark }) => {
    const { status, stdout, stderr } = await keelguard(argsOf(mark), { input: JSON.stringify(object) });

    expect({ status, stdout }).toEqual({ status: stderr.includes('<stdin>:1:') ? 1 : 2, stdout: '' });
    expect(stderr).not.toContain('internal error');
  });
});

describe('keelguard label', () => {
  it('prints one stream, with the comments, from files of any form', async () => {
    const cwd = scratchFolder({
      'a.yaml': `# licence\n--- # first\n${plain('a')}...\n---\nno: manifest\n---\n${plain('b').trimEnd()}`,
      'b.json': '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"c"},"data":{"on":"\\/\\ud83d\\ude00"}}',
      'c.yaml': `---\n${plain('d')}`,
      'values.yaml': '# chart\nreplicas: 1\n',
    });

    expect(await keelguard([...SHOP, '.'], { cwd })).toEqual({
      status: 0,
      stdout: `# licence\n--- # first\n${marked('a')}...\n---\n${marked('b')}---\n${marked('c')}data:\n  "on": "/😀"\n---\n${marked('d')}# keelguard passed over: a.yaml\n# keelguard passed over: values.yaml\n`,
      stderr: 'keelguard: warning: passed over what is no manifest: a.yaml and values.yaml\n',
    });
    expect(read(cwd, 'c.yaml')).toBe(`---\n${plain('d')}`);
  });

  it('flattens lists in JSON, and keeps 64-bit integers', async () => {
    const input = 'apiVersion: v1\nkind: PodList\nitems:\n- big: 9223372036854775807\n';

    const { stdout } = await keelguard([...SHOP, '-o', 'json'], { input });

    expect(stdout).toContain('"big": 9223372036854775807');
    expect(JSON.parse(stdout).items).toMatchObject([{ kind: 'Pod', metadata: { labels: { k: 'shop' } } }]);
  });

  it('passes on unchanged what -l does not select', async () => {
    const input = `${marked('a', 'old')}---\n${plain('b')}`;

    expect((await keelguard([...SHOP, '-l', '!k'], { input })).stdout).toBe(`${marked('a', 'old')}---\n${marked('b')}`);
    expect(await keelguard([...SHOP, '-l', 'x'], { input })).toEqual({
      status: 0,
      stdout: input,
      stderr: 'keelguard: warning: the selector matches no object\n',
    });
  });

  it('warns, with the place, of a value that it overwrites', async () => {
    expect(await keelguard(SHOP, { input: marked('a', 'old') })).toEqual({
      status: 0,
      stdout: marked('a'),
      stderr: 'keelguard: warning: <stdin>:6:5: metadata.labels[k]: "shop" overwrites "old"\n',
    });
  });

  it.each([
    ['no app', ['label'], plain('a'), /--app/],
    ['an empty app', ['label', '--app', ''], plain('a'), /name is empty/],
    ['a bad key', ['label', '--remove', '--key', 'a b'], plain('a'), /label key "a b"/],
    ['a bad method', ['label', '--app', 'a', '--method', 'both'], plain('a'), /annotation\+label/],
    ['a bad namespace', [...SHOP, '-n', 'A'], plain('a'), /--namespace/],
    ['--write on stdin', [...SHOP, '--write', '-'], plain('a'), /standard input/],
    ['--write with -o', [...SHOP, '--write', '-o', 'json', '.'], '', /cannot be used with/],
    ['an empty pipe', SHOP, '# nothing\n', /no YAML or JSON document in <stdin>/],
    ['an empty folder', [...SHOP, '.'], '', /no YAML or JSON document in \./],
    ['a missing path', [...SHOP, 'absent'], '', /absent: no such file/],
  ])('exits 2 for %s', async (_, args, input, message) => {
    const result = await keelguard(args, { cwd: scratchFolder(), input });

    expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

describe('keelguard label --write', () => {
  it('lists the files that it changes, touches no other, and --remove undoes it', async () => {
    const cwd = scratchFolder({ 'a.yaml': plain('a'), 'b.yaml': marked('b') });
    utimesSync(join(cwd, 'b.yaml'), 1, 1);

    expect(await keelguard([...SHOP, '--write', '.'], { cwd })).toEqual({ status: 0, stdout: 'a.yaml\n', stderr: '' });
    expect(read(cwd, 'a.yaml')).toBe(marked('a'));
    expect(statSync(join(cwd, 'b.yaml')).mtimeMs).toBe(1000);

    await keelguard(['label', '--remove', '--key', 'k', '--write', '.'], { cwd });
    expect(read(cwd, 'a.yaml')).toBe(plain('a'));
  });

  it('walks a folder as check does', async () => {
    const untouched = {
      'keelguard.yaml': 'ignorePaths: [vendor]',
      'vendor/a.yaml': plain('a'),
      'chart/Chart.yaml': 'name: a',
      'chart/templates/a.yaml': plain('a'),
      'kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n',
      'template.yaml': `${plain('a')}---\n${plain('{{ .Name }}')}`,
    };
    const cwd = scratchFolder({ ...untouched, 'mixed.yaml': `a: b\n---\n${plain('a')}` });

    const { status, stdout, stderr } = await keelguard([...SHOP, '--write', '.'], { cwd });

    expect({ status, stdout }).toEqual({ status: 0, stdout: 'mixed.yaml\n' });
    expect(stderr).toMatch(
      /^.*chart: this Helm chart .* left alone\n.*kustomize build"\n.*template.yaml:9:\d+: .*template.*\n$/,
    );
    expect(read(cwd, 'mixed.yaml')).toBe(`a: b\n---\n${marked('a')}`);
    for (const [file, text] of Object.entries(untouched)) expect(read(cwd, file)).toBe(text);
  });

  it.each([
    ['a template', { 'z.yaml': plain('{{ .Name }}') }],
    ['a Helm chart', { 'z/Chart.yaml': 'name: a' }],
    ['a manifest that lost its type', { 'z.yaml': 'metadata: {name: z}' }],
  ])('prints nothing if the output would lack the objects of %s', async (_, files) => {
    const cwd = scratchFolder({ 'a.yaml': plain('a'), ...files });

    expect(await keelguard([...SHOP, '.'], { cwd })).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/^keelguard: z.*would lack/),
    });
  });

  it.each([
    ['a broken document', manifest('Secret', 'b', 'stringData:\n  a: "hunter2\n'), /z.yaml:6:6: a quote is opened/],
    [
      'a label that is no string',
      manifest('Pod', 'b', '  labels: {v: 2}\n'),
      /z.yaml:5:12: metadata.labels\[v\]: expected a string/,
    ],
    ['a link to nowhere', undefined, /z.yaml: it cannot be read/],
  ])('writes and prints nothing after %s', async (_, text, message) => {
    const cwd = scratchFolder({ 'a.yaml': plain('a'), ...(text && { 'z.yaml': text }) });
    if (!text) symlinkSync('absent', join(cwd, 'z.yaml'));

    for (const flags of [['--write'], [], ['-o', 'json']]) {
      const result = await keelguard([...SHOP, ...flags, '.'], { cwd });

      expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
      expect(result.stderr).not.toContain('hunter2');
    }
    expect(read(cwd, 'a.yaml')).toBe(plain('a'));
  });
});

it("label --write clears away an ended run's temporary files, and nothing else", async () => {
  const id = '0b9f8a52-6c1d-4e7a-9f30-2d4c5b6a7e81';
  const others = ['.keelguard-notes.tmp', `.keelguard-${process.ppid}-${id}.tmp`];
  const files = Object.fromEntries([...others, `.keelguard-${id}.tmp`].map((name) => [name, 'text']));
  const cwd = scratchFolder({ ...files, 'a.yaml': manifest('ConfigMap', 'a') });

  expect(await keelguard(['label', 'a.yaml', '--remove', '--write'], { cwd })).toMatchObject({ status: 0, stdout: '' });
  expect(readdirSync(cwd).sort()).toEqual([...others, 'a.yaml'].sort());
});
