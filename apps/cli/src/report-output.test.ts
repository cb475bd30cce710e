import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Downloads } from '@keelguard/core/host/download/downloads';
import { checkFiles } from '@keelguard/core/workflows/check/check-files';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { readCommands, readJunit, readSarif } from '../test/ci-reports.js';
import { keelguard, manifest } from '../test/support.js';
import { gatherInput } from './check-input.js';
import { writeReport } from './report-output.js';

const good = manifest('ConfigMap', 'good');
const bad = manifest('ConfigMap', 'Bad');
const widget = (name) => manifest('Widget', name, '', 'example.com/v1');
const stream = (...documents) => documents.join('---\n');
const repository = (files) => scratchFolder({ '.git/HEAD': '', ...files });
const report = async (format, args, options) => (await keelguard(['check', ...args, '-o', format], options)).stdout;
const sarifOf = async (text) => readSarif(await report('sarif', ['.'], { cwd: repository({ 'a.yaml': text }) }));
const placeOf = ({ locations }) => locations[0].physicalLocation;
const tagsOf = ({ cases }) => cases.map(({ children }) => children.map(({ tag }) => tag));

/** Writes the result for a text after `change` has made of it what the command line alone cannot. */
async function writerFor(text, change) {
  const cwd = repository({ 'a.yaml': text });
  const context = { cwd, env: {} };
  const downloads = new Downloads({ ...context, cache: false });
  const input = await gatherInput({ paths: ['.'], crds: [], existing: [], downloads, targetsFor: () => [{}] }, context);
  const result = checkFiles({ ...input, now: new Date() });
  change(result);
  return (output, flags) => {
    const written = [];
    writeReport(
      result,
      { output, failOn: 'error', ...flags },
      { cwd, env: {}, stdout: { write: (part) => written.push(part) } },
    );
    return written.join('');
  };
}

describe.each(['sarif', 'junit', 'github'])('-o %s', (format) => {
  it.each([
    [good, 0],
    [bad, 1],
  ])('keeps the exit status', async (input, status) => {
    expect(await keelguard(['check', '-o', format], { input })).toMatchObject({ status, stderr: '' });
  });

  it("shows no Secret's value", async () => {
    const output = await report(format, [], { input: manifest('Secret', 'a', 'data: {password: "hunter2!"}') });

    expect(output).toContain('password');
    expect(output).not.toContain('hunter2');
  });
});

describe('paths in reports for CI', () => {
  async function pathsOf(args, options) {
    return [
      decodeURIComponent(placeOf(readSarif(await report('sarif', args, options)).results[0]).artifactLocation.uri),
      readJunit(await report('junit', args, options)).cases[0].file,
      readCommands(await report('github', args, options))[0].file,
    ];
  }
  const inEach = (path) => [path, path, path];

  it.each([
    ['the root', '.', () => './deploy/'],
    ['a subfolder', 'deploy', () => 'a.yaml'],
    ['a folder beside it', 'docs', () => '../deploy'],
    ['an absolute path', 'docs', (root) => join(root, 'deploy')],
    ['above the repository', '..', (root) => root],
  ])('start at the repository, from %s', async (_, folder, argument) => {
    const root = repository({ 'deploy/a.yaml': bad, 'docs/a.md': '' });

    expect(await pathsOf([argument(root)], { cwd: join(root, folder) })).toEqual(inEach('deploy/a.yaml'));
  });

  it("name a link's target, unless that is outside", async () => {
    const cwd = repository({ 'base/a.yaml': bad });
    symlinkSync('base/a.yaml', join(cwd, 'inside.yaml'));
    symlinkSync(join(scratchFolder({ 'b.yaml': bad }), 'b.yaml'), join(cwd, 'outside.yaml'));

    expect(await pathsOf(['inside.yaml'], { cwd })).toEqual(inEach('base/a.yaml'));
    expect(await pathsOf(['outside.yaml'], { cwd })).toEqual(inEach('outside.yaml'));
  });

  it.each([
    ['GITHUB_WORKSPACE', 'deploy/a.yaml'],
    ['CI_PROJECT_DIR', 'deploy/a.yaml'],
    ['HOME', 'a.yaml'],
  ])('with no .git, and %s set, are %s', async (name, path) => {
    const root = scratchFolder({ 'deploy/a.yaml': bad });

    expect(await pathsOf(['.'], { cwd: join(root, 'deploy'), env: { [name]: root } })).toEqual(inEach(path));
  });

  it('are not made up for a file outside, or for stdin', async () => {
    const file = join(scratchFolder({ 'a.yaml': bad }), 'a.yaml');
    const cwd = repository({});

    expect(await pathsOf([file], { cwd })).toEqual([expect.stringMatching(/^file:.*a\.yaml$/), undefined, undefined]);
    expect(await pathsOf([], { cwd, input: bad })).toEqual(['<stdin>', undefined, undefined]);
  });

  it.each(['a b#c?d%41.yaml', 'a:b,line=9::c.yaml', 'ü&<"😀.yaml'])('survive the name %s', async (name) => {
    const cwd = repository({ [name]: bad });
    const [result] = readSarif(await report('sarif', ['.'], { cwd })).results;

    expect(await pathsOf(['.'], { cwd })).toEqual(inEach(name));
    expect(decodeURIComponent(new URL(placeOf(result).artifactLocation.uri, pathToFileURL('/')).pathname)).toBe(
      `/${name}`,
    );
  });
});

describe('SARIF', () => {
  it('has the place, the object and the help of the rule', async () => {
    const { results, tool, columnKind } = await sarifOf(stream(widget('a'), bad, widget('b')));

    expect(columnKind).toBe('unicodeCodePoints');
    expect(results).toMatchObject([
      { level: 'warning', message: { text: expect.stringMatching(/^Widget \(2 objects\): /) } },
      { level: 'error', message: { text: expect.stringMatching(/^ConfigMap Bad: metadata\.name: /) } },
    ]);
    expect(placeOf(results[1]).region).toEqual({ startLine: 9, startColumn: 3, endLine: 9 });
    expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual([
      'kubernetes/unknown-kind',
      'kubernetes/name',
    ]);
    expect(tool.driver.rules[1].help.text).toContain('Supply the CRD');
    expect(results[1]).not.toHaveProperty('baselineState');
  });

  it('is refused by the schema once it is damaged', async () => {
    const text = await report('sarif', [], { input: bad });

    expect(() => readSarif(text.replace('%3Cstdin%3E', '<std in>'))).toThrow();
  });

  it('keeps a fingerprint when lines move, and gives twins their own', async () => {
    const fingerprints = async (text) =>
      (await sarifOf(text)).results.map(({ partialFingerprints }) => partialFingerprints['keelguardFinding/v1']);
    const twins = await fingerprints(stream(bad, bad));

    expect(await fingerprints(stream(good, bad))).toEqual([twins[0]]);
    expect(new Set(twins).size).toBe(3);
  });

  it.each([
    ['{0}', '"{{0}}"'],
    ['a[0]', '"a[0]"'],
    ['[a](https://example.com)', '"\\[a\\](https://example.com)"'],
    ['\\[a](1)', '"\\\\\\\\\\[a\\](1)"'],
  ])('keeps %s as text', async (key, expected) => {
    const { results } = await sarifOf(manifest('ConfigMap', 'a', `'${key}': 1`));

    expect(results[0].message.text).toContain(`unknown field ${expected}`);
  });

  it('has no more results than GitHub takes, errors first, and says what is left out', async () => {
    const write = await writerFor(stream(bad, manifest('ConfigMap', 'Worse')), ({ outcomes: [first] }) => {
      const [error] = first.findings;
      const copies = (length, changes) => Array.from({ length }, () => ({ ...error, ...changes }));
      first.findings = [...copies(2, { isOld: true, severity: 'warning' }), ...copies(25_001, { severity: 'warning' })];
    });

    const [{ results, invocations }] = JSON.parse(write('sarif')).runs;

    expect(results.length).toBe(25_000);
    expect(results[0]).toMatchObject({ level: 'error', message: { text: expect.stringContaining('Worse') } });
    expect(results.some(({ baselineState }) => baselineState === 'unchanged')).toBe(false);
    expect(invocations[0].toolExecutionNotifications).toMatchObject([
      { level: 'warning', message: { text: expect.stringMatching(/^0 errors and 4 warnings are left out.* 25000 /) } },
    ]);
  });

  it("describes a team's own rule within GitHub's limits", async () => {
    const write = await writerFor(bad, (result) => {
      result.outcomes[0].findings[0].rule = 'team/own';
      result.rules = [{ id: 'team/own', severity: 'ignore', description: '{'.repeat(3000), remedy: '' }];
    });
    const [rule] = readSarif(write('sarif')).tool.driver.rules;

    expect(rule.fullDescription.text).toMatch(/^(\{\{){400,500}\.\.\.$/);
    expect(rule.help.text).toHaveLength(6000);
  });
});

describe('JUnit', () => {
  const input = stream(good, manifest('ConfigMap', 'Bad', 'dta: {}\n'), widget('a'), '"');

  it('has a test for each object, with all its findings in one failure', async () => {
    const junit = readJunit(await report('junit', [], { input }));

    expect(junit).toMatchObject({ tests: '4', failures: '2', skipped: '1' });
    expect(tagsOf(junit)).toEqual([[], ['failure'], ['skipped', 'system-out'], ['failure']]);
    expect(junit.cases[1].children[0].text).toMatch(
      /:9:3: error kubernetes\/name\n.*:10:1: error kubernetes\/unknown-field\n/s,
    );
  });

  it('follows --fail-on', async () => {
    const junit = readJunit(await report('junit', ['--fail-on', 'warning'], { input }));

    expect(junit).toMatchObject({ failures: '3', skipped: '0' });
  });

  it('gives twins different names', async () => {
    const { cases } = readJunit(await report('junit', [], { input: stream(good, good) }));

    expect(cases.map(({ name }) => name)).toEqual(['ConfigMap good in <stdin>', 'ConfigMap good in <stdin> (2)']);
  });

  it('has a test even if everything was skipped', async () => {
    const cwd = repository({ 'a.yaml': 'a: 1' });

    expect(tagsOf(readJunit(await report('junit', ['.'], { cwd })))).toEqual([['skipped']]);
  });
});

describe('annotations', () => {
  it('give an unknown kind once, and errors last', async () => {
    const cwd = repository({ 'a.yaml': stream(bad, widget('a'), widget('b')) });

    expect(readCommands(await report('github', ['.'], { cwd }))).toMatchObject([
      { command: 'warning', title: 'kubernetes/unknown-kind', message: expect.stringContaining('(2 objects)') },
      {
        command: 'error',
        file: 'a.yaml',
        line: '4',
        col: '3',
        message: expect.stringMatching(/^a\.yaml:4:3: ConfigMap Bad: .*\n./),
      },
    ]);
  });
});

describe('a finding that the base had too', () => {
  it('fails nothing, and hides no new one', async () => {
    const write = await writerFor(stream(bad, widget('a'), widget('b')), (result) => {
      result.isNewOnly = true;
      for (const { findings } of result.outcomes.slice(0, 2)) findings[0].isOld = true;
    });
    const flags = { failOn: 'warning' };

    expect(readSarif(write('sarif', flags)).results.map(({ baselineState }) => baselineState)).toEqual([
      'unchanged',
      'unchanged',
      'new',
    ]);
    expect(tagsOf(readJunit(write('junit', flags)))).toEqual([['system-out'], ['skipped', 'system-out'], ['failure']]);
    expect(readCommands(write('github', flags)).map(({ command }) => command)).toEqual(['notice', 'notice', 'warning']);
  });
});

describe("users' text", () => {
  const text = '\n::error::x\r##[error]%0A]]></failure>&\0\x1b\ufffe\u202e[[ATTACHMENT|/a]]';
  const spelt = String.raw`\u000a::error::x\u000d##\u005berror]%0A]]></failure>&\u0000\u001b\ufffe\u202e`;
  const withText = () =>
    writerFor(stream(bad, widget('a')), (result) => {
      result.notices.push(text);
      for (const { heading, findings } of result.outcomes) {
        heading.name = `${text}\ud800`;
        findings[0].message = text;
      }
    });

  it('stays text in XML', async () => {
    const xml = (await withText())('junit');
    const { cases } = readJunit(xml);

    expect(cases.map(({ name }) => name)).toEqual([expect.stringContaining(spelt), expect.stringContaining(spelt)]);
    expect(cases[0].children[0].text).toContain(spelt);
    expect(xml).not.toMatch(/\[\[ATTACHMENT|\p{Cs}/u);
  });

  it('stays text in an annotation', async () => {
    expect(readCommands((await withText())('github'))).toMatchObject(
      ['warning', 'warning', 'error'].map((command) => ({ command, message: expect.stringContaining(spelt) })),
    );
  });

  it.each(['text', 'json', 'sarif', 'junit'])('gives a runner no command in -o %s', async (format) => {
    const cwd = repository({ '::error::a.yaml': manifest('ConfigMap', '"##[error]a"', '"::warning::a": 1') });
    const output = await report(format, ['.'], { cwd });

    expect(output).toContain('error]a');
    expect(readCommands(output)).toEqual([]);
  });

  it('gives a runner no command on stderr', async () => {
    const { stderr } = await keelguard(['check', 'a\n::error::b ##[error]c', '-o', 'github']);

    expect(stderr).toContain('error]c');
    expect(readCommands(stderr)).toEqual([]);
  });
});
