import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { chartFile, configMap, PATH } from '../../test/renderers.js';
import { keelguard } from '../../test/support.js';

const stays = { 'stays.yaml': configMap('stays') };
const whole = { ...stays, 'team/a.yaml': configMap('a') };
const renovate = { 'renovate.json': '{"extends": ["config:recommended"]}' };
const ignoring = (path) => ({ 'keelguard.yaml': `ignorePaths: [${path}]` });
const refused = (message) => ({ status: 1, stderr: expect.stringMatching(message) });
const DAMAGE = [
  ['zero bytes', '', 'is empty'],
  ['comments alone', '# kind: ConfigMap\n', 'is empty'],
  ["a server's error page", '404: Not Found', 'is no manifest'],
  ["an API's error", '{"message":"Bad credentials"}', 'is no manifest'],
];

await describeCluster('keelguard sync', (cluster) => {
  let count = 0;

  /** A name that ends in a slash is an empty folder. */
  function folderOf(files) {
    const cwd = scratchFolder(Object.fromEntries(Object.entries(files).filter(([name]) => !name.endsWith('/'))));
    for (const name of Object.keys(files)) if (name.endsWith('/')) mkdirSync(join(cwd, name), { recursive: true });
    return cwd;
  }

  async function site(first, firstArgs) {
    const namespace = `lost-${++count}`;
    const path = `/api/v1/namespaces/${namespace}/configmaps`;
    await cluster().api.create('/api/v1/namespaces', { metadata: { name: namespace } });
    const env = { PATH, KUBECONFIG: cluster().kubeconfigWith({ namespace }) };
    const sync = (files, args = ['.'], options = {}) =>
      keelguard(['sync', '--source', 'shop', ...args], { cwd: folderOf(files), env, ...options });
    const names = async () =>
      (await cluster().api.get(path)).items
        .map(({ metadata }) => metadata.name)
        .filter((name) => name !== 'keelguard-shop');
    const changeParent = (patch) => cluster().api.patch(`${path}/keelguard-shop`, patch);
    expect(await sync(first, firstArgs)).toMatchObject({ status: 0 });
    return { sync, names, changeParent, path };
  }

  describe('refuses to delete a member', () => {
    it.each(DAMAGE)('whose file has become %s', async (_, text, fault) => {
      const { sync, names } = await site(whole);
      const damaged = { ...stays, 'team/a.yaml': text };

      expect(await sync(damaged)).toMatchObject(refused(`team/a.yaml ${fault}, .* ConfigMap \\S+/a, .* remove it`));
      expect(await sync(damaged, ['.', '--max-deletions', '9', '--allow-empty'])).toMatchObject({ status: 1 });
      expect(await names()).toEqual(['a', 'stays']);

      expect(await sync(stays)).toMatchObject({ status: 0 });
      expect(await names()).toEqual(['stays']);
    });

    it.each([
      ['is empty', { 'team/': '' }],
      ['holds only empty folders', { 'team/old/': '' }],
      ['is a submodule that was never checked out', { 'team/.git': 'gitdir: ../.git/modules/team' }],
    ])('whose folder %s', async (_, files) => {
      const { sync } = await site(whole);

      expect(await sync({ ...stays, ...files })).toMatchObject(refused('team is empty, .* ConfigMap \\S+/a'));
    });

    it('whose document in a longer file has become no manifest', async () => {
      const { sync } = await site({ 'all.yaml': `${configMap('stays')}---\n${configMap('a')}` });

      expect(await sync({ 'all.yaml': `${configMap('stays')}---\n404: Not Found` })).toMatchObject(
        refused('all.yaml has a document that is no manifest'),
      );
    });

    it('whose file is named on the command line', async () => {
      const { sync } = await site(whole);

      expect(await sync({ ...whole, 'team/a.yaml': '' }, ['stays.yaml', 'team/a.yaml'])).toMatchObject(
        refused('is empty'),
      );
    });

    it('when the same files are reached by another path', async () => {
      const { sync } = await site(whole);

      expect(await sync({ 'new/stays.yaml': configMap('stays'), 'new/team/a.yaml': '' }, ['new'])).toMatchObject(
        refused('new/team/a.yaml is empty'),
      );
    });

    it('by the file that it was last in', async () => {
      const { sync } = await site(whole);
      await sync({ ...stays, 'team/a.yaml': '', 'b.yaml': configMap('a') });

      expect(await sync({ ...stays, 'team/a.yaml': '', 'b.yaml': '' })).toMatchObject(refused('b.yaml is empty'));
      expect(await sync({ ...stays, 'team/a.yaml': '' })).toMatchObject({ status: 0 });
    });

    it('whose record is damaged, while any file is no manifest', async () => {
      const { sync, changeParent } = await site({ ...whole, ...renovate });
      await changeParent({ binaryData: { 'origins.json.gz': btoa('nonsense') } });

      expect(await sync({ ...stays, ...renovate })).toMatchObject(refused('not on record'));
    });
  });

  it.each([
    ['an unrelated file that is no manifest', renovate],
    ['an unrelated file of the same name', { 'other/a.yaml': 'colour: red' }],
    ['an unrelated empty file and folder', { 'b.yaml': '', 'other/': '' }],
    ['a folder that has other files left', { 'team/README.md': 'Nothing here.' }],
    ['an empty List in its file', { 'team/a.yaml': 'apiVersion: v1\nkind: List\nitems: []\n' }],
  ])('deletes a member beside %s', async (_, files) => {
    const { sync, names } = await site(whole);

    expect(await sync({ ...stays, ...files })).toMatchObject({ status: 0 });
    expect(await names()).toEqual(['stays']);
  });

  it('keeps a member whose damaged file ignorePaths hides', async () => {
    const { sync } = await site(whole);

    expect(await sync({ ...stays, 'team/a.yaml': '', ...ignoring('team/a.yaml') })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/kept +ConfigMap \S+\/a: it came from team\/a.yaml/),
    });
  });

  it('lets --allow-empty empty the only file, but not replace it with an error', async () => {
    const { sync, names } = await site(stays);

    expect(await sync({ 'stays.yaml': '404: Not Found' }, ['.', '--allow-empty'])).toMatchObject({ status: 1 });
    expect(await sync({ 'stays.yaml': '' }, ['.', '--allow-empty'])).toMatchObject({ status: 0 });
    expect(await names()).toEqual([]);
  });

  it('opens a parent with no record of files, and is strict only until there is one', async () => {
    const { sync, names, changeParent } = await site({ ...whole, 'b.yaml': configMap('b') });
    await changeParent({ binaryData: null });

    expect(await sync({ ...whole, ...renovate })).toMatchObject(
      refused(/ConfigMap \S+\/b, whose file is not on record and may be renovate.json .* ignorePaths/),
    );
    expect(await sync({ ...whole, ...renovate, ...ignoring('renovate.json') })).toMatchObject({ status: 0 });
    expect(await sync({ ...stays, ...renovate })).toMatchObject({ status: 0 });
    expect(await names()).toEqual(['stays']);
  });

  it('writes the record only when it changes', async () => {
    const { sync, path } = await site({ ...whole, ...renovate });
    const before = await cluster().api.get(`${path}/keelguard-shop`);

    await sync({ ...whole, ...renovate });

    expect(await cluster().api.get(`${path}/keelguard-shop`)).toEqual(before);
  });

  describe('at the end of a pipe from label', () => {
    async function piped(sync, files, format = 'yaml') {
      const labelled = await keelguard(['label', '--app', 'shop', '.', '-o', format], { cwd: folderOf(files) });
      return { labelled, synced: await sync({}, ['-'], { input: labelled.stdout }) };
    }

    it.each([...DAMAGE.map(([name, text]) => [name, { 'team/a.yaml': text }]), ['an empty folder', { 'team/': '' }]])(
      'hears of %s',
      async (_, files) => {
        const { sync, names } = await site(stays);
        await piped(sync, whole);

        const { labelled, synced } = await piped(sync, { ...stays, ...files });

        expect(labelled).toMatchObject({ status: 0, stderr: expect.stringMatching(/warning: passed over .* team/) });
        expect(synced).toMatchObject(refused(/team\S* is no manifest, .* may have come from it/));
        expect(await names()).toEqual(['a', 'stays']);
      },
    );

    it('hears of them in JSON too', async () => {
      const { sync } = await site(stays);
      expect((await piped(sync, { ...whole, ...renovate }, 'json')).synced).toMatchObject({ status: 0 });

      const { synced } = await piped(sync, { ...stays, ...renovate, 'team/a.yaml': '' }, 'json');

      expect(synced).toMatchObject(refused(/: team\/a.yaml is no manifest, .* may have come from it/));
    });

    it('deletes beside a file that was no manifest before', async () => {
      const { sync } = await site(stays);
      await piped(sync, { ...whole, ...renovate });

      expect((await piped(sync, { ...stays, ...renovate })).synced.stdout).toMatch(/deleted +ConfigMap \S+\/a/);
    });
  });

  describe.runIf(PATH)('with a renderer', () => {
    const chart = {
      'Chart.yaml': chartFile('app'),
      'values.yaml': 'wanted: true',
      'templates/stays.yaml': configMap('stays'),
      'templates/a.yaml': `{{ if .Values.wanted }}\n${configMap('a')}{{ end }}`,
      'charts/': '',
    };
    const kustomization = { ...whole, 'kustomization.yaml': 'resources: [stays.yaml, team/a.yaml]' };

    it.each([
      ['template', chart, 'templates/a.yaml'],
      ['values file', chart, 'values.yaml'],
      ['resource of a kustomization', kustomization, 'team/a.yaml'],
    ])('refuses to delete for an empty %s', async (_, files, emptied) => {
      const { sync } = await site(files);

      expect(await sync({ ...files, [emptied]: '' })).toMatchObject(refused(`${emptied} is empty`));
    });

    it.each(['null\n', '{}', '[]\n'])('refuses to delete for a resource that has become %j', async (text) => {
      const { sync } = await site(kustomization);

      expect(await sync({ ...kustomization, 'team/a.yaml': text })).toMatchObject(refused('team/a.yaml is empty'));
    });

    it.each(DAMAGE.slice(2))('refuses to delete for values that have become %s', async (_, text) => {
      const { sync } = await site(chart);
      const outside = ['.', '--values', join(scratchFolder({ 'prod.yaml': text }), 'prod.yaml')];

      expect(await sync({ ...chart, 'values.yaml': text })).toMatchObject(refused('values.yaml is of no use'));
      expect(await sync({ ...chart, 'values.yaml': 'wanted: false' }, outside)).toMatchObject(
        refused('prod.yaml is of no use to the chart'),
      );
    });

    it('refuses to delete a subchart whose folder is empty', async () => {
      const sub = { 'charts/sub/Chart.yaml': chartFile('sub'), 'charts/sub/templates/b.yaml': configMap('b') };
      const { sync } = await site({ ...chart, ...sub });

      expect(await sync(chart)).toMatchObject(refused(/charts is empty, .* ConfigMap \S+\/b, which came from it/));
    });

    it('refuses to delete for an empty --values', async () => {
      const files = { ...chart, 'values.yaml': 'wanted: false' };
      const outside = (text) => ['.', '--values', join(scratchFolder({ 'prod.yaml': text }), 'prod.yaml')];
      const { sync } = await site(files, outside('wanted: true'));

      expect(await sync(files, outside(''))).toMatchObject(refused('prod.yaml is empty'));
    });

    it('refuses to delete for a --values pipe that brought nothing', async () => {
      const files = { ...chart, 'values.yaml': 'wanted: false' };
      const piped = (text) => {
        const pipe = join(scratchFolder({}), 'decrypted');
        execFileSync('mkfifo', [pipe]);
        spawn('sh', ['-c', 'printf %s "$0" > "$1"', text, pipe], { timeout: 60_000 });
        return ['.', '--values', pipe];
      };
      const { sync } = await site(files, piped('wanted: true'));

      expect(await sync(files, piped(''))).toMatchObject(refused('decrypted is empty'));
    });

    it('deletes what the values turn off', async () => {
      const { sync, names } = await site(chart);

      expect(await sync({ ...chart, 'values.yaml': 'wanted: false' })).toMatchObject({ status: 0 });
      expect(await names()).toEqual(['stays']);
    });
  });

  describe("with none of the source's members in its input", () => {
    const other = { 'b.yaml': configMap('b') };

    it('refuses, however few they are', async () => {
      const { sync, names } = await site(stays);

      expect(await sync(other)).toMatchObject(refused(/declares none .* \S+\/stays; .* --max-deletions 1/));
      expect(await names()).toEqual(['stays']);
    });

    it.each([[['--max-deletions', '2']], [['--allow-empty']]])('goes on with %j', async (flags) => {
      const { sync, names } = await site(whole);

      expect(await sync(other, ['.', ...flags])).toMatchObject({ status: 0 });
      expect(await names()).toEqual(['b']);
    });
  });

  describe('without a variable that the last run had', () => {
    const using = (text) => ({ 'a.yaml': configMap('a', `data: { branch: "${text}" }\n`) });

    it.each([`$\{B}`, `$\{B:-main}`, `$\{B//a/b}`])('refuses to apply %s', async (text) => {
      const { sync, path } = await site(using(text), ['.', '--var', 'B=x-y-z']);

      expect(await sync(using(text))).toMatchObject(refused(/a.yaml: .* variable B, .* give --var B=VALUE/));
      expect((await cluster().api.get(`${path}/a`)).data).toEqual({ branch: 'x-y-z' });
      expect(JSON.stringify(await cluster().api.get(`${path}/keelguard-shop`))).not.toContain('x-y-z');
    });

    it('goes on once no file uses it, and forgets it', async () => {
      const { sync } = await site(using(`$\{B}`), ['.', '--var', 'B=x']);

      expect(await sync({ 'a.yaml': `# was $\{B}\n${configMap('a')}` })).toMatchObject({ status: 0 });
      expect(await sync(using(`$\{B}`))).toMatchObject({ status: 0 });
    });
  });
});
