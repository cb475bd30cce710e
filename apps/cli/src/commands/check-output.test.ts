import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { keelguard, manifest } from '../../test/support.js';

const bad = manifest('ConfigMap', 'Bad');
const headings = (text) => text.split('\n').filter((line) => line.startsWith('<stdin>'));

describe('the text report', () => {
  it('puts errors last, and gives each unknown kind once with its count', async () => {
    const custom = (kind, name) => manifest(kind, name, '', 'example.com/v1');
    const input = [bad, custom('Widget', 'a'), custom('Gadget', 'a'), custom('Widget', 'b')].join('---\n');

    const { stdout } = await keelguard(['check'], { input });

    expect(headings(stdout)).toEqual([
      '<stdin>:7:1: warning kubernetes/unknown-kind in Widget (2 objects)',
      '<stdin>:12:1: warning kubernetes/unknown-kind in Gadget (1 object)',
      '<stdin>:4:3: error kubernetes/name in ConfigMap Bad',
    ]);
    expect(stdout).toMatch(
      /4 objects in 1 file: 0 valid, 1 invalid, 3 unchecked\. --allow-remote would fetch 2 things\. 1 error, 3 warnings\. Judged .*\n$/,
    );
  });

  describe('with many warnings', () => {
    const repeating = (name, key) => manifest('ConfigMap', name, `data: {${key}: a, ${key}: b}\n`);
    const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
    const unknown = (kind, name = 'a') => manifest(kind, name, '', 'example.com/v1');
    const report = async (documents) => (await keelguard(['check'], { input: documents.join('---\n') })).stdout;

    it('gives ten in full', async () => {
      expect(headings(await report(times(10, (index) => repeating(`m${index}`, 'k'))))).toHaveLength(10);
    });

    it("gives a line to each of a rule's messages, the most frequent first, and a lone warning in full", async () => {
      const text = await report([
        repeating('m', 'j'),
        ...times(9, (index) => repeating(`m${index}`, 'k')),
        unknown('Widget'),
      ]);

      expect(text.split('\n').slice(0, 6)).toEqual([
        '10 warnings of input/duplicate-key',
        expect.stringMatching(/^ {2}<stdin>:11:\d+: ConfigMap m0: data.*"k".* \(and 8 more like it\)$/),
        expect.stringMatching(/^ {2}<stdin>:5:\d+: ConfigMap m: data.*"j"[^(]*$/),
        expect.stringMatching(/^ {2}Remove one/),
        '',
        '<stdin>:62:1: warning kubernetes/unknown-kind in Widget (1 object)',
      ]);
    });

    it('shares forty lines among the rules, and counts the rest', async () => {
      const kinds = [...times(50, (index) => unknown(`Kind${index}`)), unknown('Kind7', 'b')];

      const text = await report([...times(5, (index) => repeating(`m${index}`, `k${index}`)), ...kinds]);

      expect(text.match(/^ {2}<stdin>.* ConfigMap/gm)).toHaveLength(5);
      expect(text.match(/^ {2}<stdin>.* Kind/gm)).toHaveLength(35);
      expect(text).toMatch(/^51 warnings of kubernetes\/unknown-kind.*\n.* Kind7 of example.com\/v1 \(2 objects\)$/m);
      expect(text).toContain('\n  and 15 more, which -o json lists\n');
    });

    it('fits two screens however long the lines are', async () => {
      const long = 'k'.repeat(70);

      const text = await report(times(60, (index) => repeating(`${long.repeat(3)}${index}`, `${long}${index}`)));

      const height = text.split('\n').reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / 120)), 0);
      expect(height).toBeGreaterThan(80);
      expect(height).toBeLessThanOrEqual(100);
    });

    it('gives every error in full', async () => {
      const text = await report(times(60, (index) => repeating(`Bad${index}`, 'k')));

      expect(headings(text).map((heading) => heading.split(' ').at(-1))).toEqual(times(60, (index) => `Bad${index}`));
    });

    it('escapes control characters', async () => {
      const text = await report(times(11, (index) => repeating(`"m\\e[2J${index}"`, 'k')));

      expect(text).toMatch(/^ {2}<stdin>.* ConfigMap m.+2J0/m);
      expect(text).not.toContain('\x1b');
    });
  });

  it("gives an object's errors in the order of its lines", async () => {
    const { stdout } = await keelguard(['check'], { input: manifest('ConfigMap', 'Bad', 'data: {a/b: c}\ndta: {}') });

    expect(headings(stdout).map((heading) => heading.split(' ')[2])).toEqual([
      'kubernetes/name',
      'kubernetes/data',
      'kubernetes/unknown-field',
    ]);
  });

  it('keeps the caret under the field in a long line', async () => {
    const { stdout } = await keelguard(['check'], {
      input: manifest('ConfigMap', 'a', `data: {a: "${'x'.repeat(5000)}",\tb: 1}`),
    });
    const [source, caret] = stdout.split('\n').filter((line) => line.includes(' | '));

    expect(source.slice(caret.indexOf('^'))).toBe('b: 1}');
    expect(source.length).toBeLessThan(200);
  });

  it.each([
    ['漢字', 4],
    ['，', 2],
    ['😀', 2],
    ['e\u0301', 1],
  ])('moves the caret past %s by %i columns', async (text, columns) => {
    const caretAfter = async (value) => {
      const { stdout } = await keelguard(['check'], {
        input: manifest('ConfigMap', 'a', `data: {a: "${value}", b: 1}`),
      });
      return stdout.split('\n').find((line) => line.endsWith('^')).length;
    };

    expect((await caretAfter(text)) - (await caretAfter(''))).toBe(columns);
  });

  it.each([
    ['a terminal', { terminal: true }, true],
    ['a pipe', {}, false],
    ['a terminal with NO_COLOR', { terminal: true, env: { NO_COLOR: '1' } }, false],
  ])('on %s has colour: %j', async (_, setting, hasColour) => {
    const { stdout } = await keelguard(['check', '-'], { input: bad, ...setting });

    expect(stdout.includes('\x1b[')).toBe(hasColour);
  });
});

describe.each(['text', 'json'])('-o %s', (format) => {
  const secret = (rest, kind = 'Secret') => manifest(kind, 'db', rest);
  const asJson = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'Db' }, stringData: { a: 'hunter2' } };

  it.each([
    ['bad base64', secret('data:\n  a: hunter2!')],
    ['a number', secret('stringData:\n  a: 8675309')],
    ['a string for the map', secret('data: hunter2')],
    ['a misplaced key', secret('password: hunter2')],
    ['a misspelt field', secret('stringdata: {a: hunter2}')],
    ['a repeated key', secret('stringData:\n  a: hunter2\n  a: hunter2')],
    ['a misspelt kind', secret('data: {a: hunter2, a: hunter2}', 'Secrte')],
    ['no kind', 'apiVersion: v1\nmetadata: {name: a}\ndata: {a: hunter2}'.replaceAll('\n', ', ').replace(/.*/, '{$&}')],
    ['an unclosed quote', secret('stringData:\n  a: "hunter2')],
    ['an unknown alias', secret('stringData:\n  a: *hunter2')],
    ['a bad tag', secret('stringData:\n  a: !hunter2!x y')],
    ['a bad escape', secret('stringData:\n  a: "hunter2\\q"')],
    ['a badly indented block', secret('stringData:\n  a: |\n    x\n hunter2')],
    ['a block whose lines fall out of it', secret('stringData:\n  a: |\n  key: hunter2\n  key: hunter2')],
    ['dropped text', `${bad}...\n${secret('stringData: {a: hunter2}').replaceAll('\n', ' ')}`],
    [
      'a kind only further in',
      'apiVersion: v1\nmetadata:\n  ownerReferences:\n  - kind: Pod\ndata:\n  a: hunter2\n  a: hunter2',
    ],
    ['a separator inside a block', secret('stringData:\n  a: |\n---\n    kind: Settings\n    token: hunter2: x')],
    ['a misspelt kind and broken text', secret('data:\n  a: hunter2: x', 'Secert')],
    ['a misspelt kind and field', '{"apiVersion":"v1","kind":"Secrt","stringdata":{"a":"hunter2"}}'],
    ['a missing separator', `${secret('data:\n  a: 8675309\n')}${manifest('ConfigMap', 'a')}`],
    ['a string for the annotations', secret(`  annotations: '{"data":{"a":"hunter2"}}'`, 'secret')],
    ['minified JSON', JSON.stringify(asJson)],
    [
      'a neighbour in a List',
      JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [asJson, { apiVersion: 'v1', kind: 'Pod' }] }),
    ],
    ['a neighbour on the line', `${JSON.stringify(asJson)}{"kind":"Pod","apiVersion":"v1"}`],
    ['a SecretList', '{"apiVersion":"v1","kind":"SecretList","items":[{"data":{"a":"hunter2!"}}]}'],
  ])("never shows a Secret's value, given %s", async (_, input) => {
    const { status, stdout, stderr } = await keelguard(['check', '--fail-on', 'warning', '-o', format], { input });

    expect(status).toBe(1);
    expect(stdout + stderr).not.toMatch(/hunter2|8675309/);
  });

  it('puts no control character on the terminal', async () => {
    const nasty = '\x1b[2J\x07\r\u009b\u202e';
    const object = { apiVersion: `a.b/v1${nasty}`, kind: `Pod${nasty}`, metadata: { name: nasty, [nasty]: 1 } };
    const cwd = scratchFolder({ [`${nasty}\n.json`]: JSON.stringify(object), 'raw.yaml': manifest('Pod', nasty) });

    const results = await Promise.all(
      [['.'], [`gone${nasty}`], [`--${nasty}`]].map((args) => keelguard(['check', '-o', format, ...args], { cwd })),
    );

    expect(results.map(({ status }) => status)).toEqual([1, 2, 2]);
    for (const { stdout, stderr } of results)
      expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  });
});
