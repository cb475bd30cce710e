import { boundPolicy } from '@keelguard/testkit';
import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { generated } from '../../../test/generators/choices.js';
import { damagedText, damagedValue } from '../../../test/generators/damage.js';
import { relativeAt, sampleFor } from '../../../test/generators/samples.js';
import { holds } from '../../../test/property.js';
import { configMap, configMapText, crd, override, pod, widget } from '../../../test/support.js';
import { parseSelector } from '../../labels/selector.js';
import { Document } from '../../manifest/document.js';
import { renderStream } from '../../manifest/stream.js';
import { isObject } from '../../object/json.js';
import { toReport } from '../../report/json.js';
import { formatText } from '../../report/text.js';
import { toInput } from '../library-input.js';
import { checkFiles } from './check-files.js';
import { fromWire, toWire } from './thread-wire.js';
import { chunkChecker } from './thread-work.js';

/** The check sends work at its first document, and takes the answers at the second. */
const OPENING = { file: 'opening.yaml', text: `# ${'.'.repeat(9000)}\n---\n`.repeat(2) };

/** It has each answer at once, which a real one cannot promise. */
function promptThread(settings, config) {
  const checkAll = chunkChecker(structuredClone(settings), config);
  const answers = [];
  return {
    send(chunks) {
      const answer = checkAll(structuredClone(chunks));
      answers.push(structuredClone(toWire(answer)));
      expect(fromWire(answers.at(-1))).toEqual(answer);
    },
    receive: () => fromWire(answers.shift()),
    stop: vi.fn(),
  };
}

/** Gives the number of documents that the threads have spared the check. */
function expectSameWithThreads(files, { config, threads = [promptThread], named = true, ...settings } = {}) {
  const input = toInput([OPENING, ...files], { config });
  const request = { ...input, files: input.files.map((file) => ({ ...file, named })), ...settings };
  const outputOf = (result) => [toReport(result), formatText(result)];
  const alone = outputOf(checkFiles(request));
  const counted = vi.spyOn(Document.prototype, 'countAsRead').mockClear();
  let started = [];
  const startThreads = (settings) => {
    started = settings ? threads.map((start) => start(settings, input.config)) : [];
    return started;
  };

  expect(outputOf(checkFiles({ ...request, startThreads }))).toEqual(alone);
  for (const { stop } of started) expect(stop).toHaveBeenCalledOnce();
  return counted.mock.results.filter(({ value }) => value).length;
}

const file = (name, ...objects) => ({ file: name, text: renderStream(objects) });
const badPod = pod({ envFrom: [{ configMapRef: { name: 'missing' } }], ports: [{ containerPort: 0 }] });
const many = (count) => Array.from({ length: count }, (_, at) => configMap(`A${at % 3000}`, {}, { data: { a: 'b' } }));

afterEach(() => vi.restoreAllMocks());

describe('a check with threads', () => {
  it('applies the policies of the input, each in its own environment', () => {
    const files = [
      file('dev/a.yaml', configMap('a')),
      file('prod/a.yaml', configMap('a'), ...boundPolicy('p', 'false')),
      file('base/b.yaml', configMap('b')),
    ];

    expect(expectSameWithThreads(files)).toBe(5);
  });

  it('finds what needs several objects', () => {
    const files = [
      file('a.yaml', override('a', ['web']), badPod, configMap('twice'), configMap('', { generateName: 'a-' })),
      file('b.yaml', override('b', ['web']), configMap('twice'), configMap('', { generateName: 'a-' })),
    ];

    expect(expectSameWithThreads(files)).toBe(7);
  });

  it('gives each custom resource the CRD that is nearest to it', () => {
    const files = ['integer', 'string'].flatMap((type) => [
      file(`${type}/widget.yaml`, widget(1)),
      file(`${type}/crd.yaml`, crd({ type })),
    ]);

    expect(expectSameWithThreads(files)).toBe(4);
  });

  it.each([
    ['the namespace', { namespace: 'shop' }],
    ['the version', { kubernetesVersion: '1.30' }],
    ['the skipped kinds', { skip: [{ group: '', kind: 'Pod' }] }],
    ['the rules', { config: { rules: { 'kubernetes/*': 'ignore' } } }],
    ['the labels', { config: { labels: { require: [{ selector: 'team' }] } } }],
    ['the variables', { config: { vars: { NAME: 'a-much-longer-name' } } }],
    [
      'the exceptions',
      { config: { exceptions: [{ rule: '*', reason: 'a', match: { paths: ['a.yaml'], selector: 'a' } }] } },
    ],
  ])('goes by %s', (_, settings) => {
    const labelled = configMap('Bad', { labels: { a: `$\{NAME}` } });
    const text = renderStream([labelled, badPod, pod({}, { resources: {} })]);

    expect(
      expectSameWithThreads(
        ['a.yaml', 'b.yaml'].map((file) => ({ file, text })),
        settings,
      ),
    ).toBe(6);
  });

  it.each([
    ['existing objects', { existing: toInput(configMap('a'), {}).files }],
    ['a base', { base: toInput(configMap('a'), {}).files }],
    ['a cluster', { live: { served: [] } }],
    ['a selector', { selector: parseSelector('a') }],
  ])('works alone with %s', (_, settings) => {
    expect(expectSameWithThreads([file('a.yaml', configMap('a'))], settings)).toBe(0);
  });

  it.each([
    ['a list', renderStream([{ apiVersion: 'v1', kind: 'List', items: [configMap('A')] }]), 0],
    ['JSON', JSON.stringify(configMap('A')), 0],
    ['a repeated key', configMapText('a', 'kind: ConfigMap\n'), 0],
    ['a template', `${configMapText('{{ .a }}')}---\n${configMapText('{{ .b }}')}`, 0],
    ['a bad separator', `${configMapText('A')}--- a\n${configMapText('B')}`, 2],
    ['separators in a row', `---\n---\n${configMapText('A')}---\n---\n${configMapText('B')}---`, 2],
    ['two byte order marks', `\uFEFF\uFEFF${configMapText('A')}---\n${configMapText('B')}`, 1],
    ['Windows line ends', `${configMapText('A')}---\n${configMapText('B')}`.replaceAll('\n', '\r\n'), 2],
    ['a huge integer', renderStream([configMap('a', { labels: { a: 2n ** 62n } })]), 1],
  ])('reads %s as it does alone', (_, text, spared) => {
    const config = { exceptions: [{ rule: 'labels/*', reason: 'a' }] };

    expect(expectSameWithThreads([{ file: 'a.yaml', text }], { named: false, config })).toBe(spared);
  });

  it('shares one long stream among several threads, and meets them on the way', () => {
    const threads = [promptThread, promptThread];

    expect(expectSameWithThreads([file('a.yaml', ...many(7000))], { threads })).toBeGreaterThan(6000);
  });

  it('does the work of a thread that never answers', () => {
    const dead = () => ({ send() {}, receive() {}, stop: vi.fn() });

    const spared = expectSameWithThreads([file('a.yaml', ...many(7000))], { threads: [dead, promptThread] });

    expect(spared).toBeGreaterThan(1000);
    expect(spared).toBeLessThan(6000);
  });

  it('gives the same output for any objects', () => {
    const files = generated((random) =>
      Array.from({ length: 25 }, (_, index) => {
        const { object, crd } = sampleFor(random);
        const changed = random.oneIn(2) ? object : damagedValue(random, object, (path) => relativeAt(random, path));
        const { text } = file('', ...(crd ? [crd] : []), isObject(changed) ? changed : object);
        return { file: `${index % 3}/${index}.yaml`, text: random.oneIn(8) ? damagedText(random, text) : text };
      }),
    );
    let spared = 0;

    holds(
      fc.property(files, fc.boolean(), (files, named) => {
        spared += expectSameWithThreads(files, { named });
      }),
      40,
    );

    expect(spared).toBeGreaterThan(500);
  });
});
