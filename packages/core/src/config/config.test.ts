import { describe, expect, it } from 'vitest';
import { configMap, faultsOf, findingsOf, pod, widget } from '../../test/support.js';
import { Source } from '../manifest/source.js';
import { PathPatterns } from '../object/path-patterns.js';
import { matchesWildcard } from '../object/wildcard.js';
import { check } from '../workflows/check/check-text.js';
import { parseConfig } from './parse.js';

const parse = (text) => parseConfig(new Source('keelguard.yaml', text));

describe('keelguard.yaml', () => {
  it.each(['*/*/*/*/*/*/*/*.yaml', '**/{dev,test}/**/*-*-*.{yaml,yml}', 'c++/(old)*', '[ab]\\+c'])(
    'takes the pattern %s',
    (pattern) => {
      expect(parse(JSON.stringify({ ignorePaths: [pattern] })).ignorePaths).toEqual([pattern]);
    },
  );

  it.each([
    ['an unknown key', 'sets: []\nignorePath: []', /^keelguard.yaml:2:1: .*did you mean "ignorePaths"/],
    [
      'an unknown key deep down',
      'labels:\n  require:\n    - selector: a\n      match: {kind: [Pod]}',
      /:4:15: .*did you mean "kinds"/,
    ],
    ['an unknown rule', 'rules:\n  fleet/patch-paths: ignore', /:2:3: .*did you mean "fleet\/patch-path"/],
    ['an unknown family', 'rules:\n  flet/*: ignore', /:2:3: .*did you mean "fleet\/\*"/],
    [
      'an unknown rule in an exception',
      'exceptions:\n  - reason: a\n    rule: required',
      /:3:5: .*did you mean "labels\/required"/,
    ],
    ['a bad severity', 'rules:\n  fleet/*: off', /:2:3: .*"error", "warning" or "ignore"/],
    ['an unsupported version', 'kubernetesVersion: 1.20', /:1:1: .*"1.20" is not supported/],
    ['a string for a list', 'crds: vendor', /:1:1: crds: expected a list/],
    ['a bad selector', 'labels:\n  require:\n    - selector: a in b', /:3:7: .*invalid selector/],
    ['a blank selector', 'labels: {require: [{selector: " "}]}', /blank/],
    ['a bad kind', 'labels: {require: [{selector: a, match: {kinds: [apps/Deployment]}}]}', /KIND\.GROUP/],
    ['a bad group', 'labels: {require: [{selector: a, match: {kinds: [Deployment.app]}}]}', /did you mean "apps"/],
    ['an empty list to match', 'exceptions: [{rule: fleet/*, reason: a, match: {names: []}}]', /names: /],
    ['an exception with no reason', 'exceptions:\n  - rule: fleet/*', /:2:5: .*"reason"/],
    ['a day that does not exist', 'exceptions: [{rule: fleet/*, reason: a, expires: 2027-02-30}]', /is not a day/],
    ['a negated pattern', 'ignorePaths: ["!keep"]', /cannot be negated/],
    ['a pattern of many stars', `ignorePaths: ["${'*a'.repeat(8)}"]`, /:1:15: .*limit of 6/],
    ['a pattern of many braces', `sets: ["${'{a,a}'.repeat(7)}"]`, /limit of 6/],
    ['a pattern with a repeated group', 'ignorePaths: ["(a*)+b"]', /cannot repeat/],
    ['a pattern with a repetition in a group', 'ignorePaths: ["(a+a+)b"]', /cannot repeat/],
    ['a pattern of slashes', 'exceptions: [{rule: "*", reason: a, match: {paths: ["//"]}}]', /only slashes/],
    ['a pattern of a dot and slashes', 'ignorePaths: [".//"]', /only slashes/],
    ['a text that is too long', `sets: [${'a'.repeat(10_001)}]`, /:1:8: .*\b10000\b/],
    ['a section given twice', 'rules: {}\nrules: {}', /:2:1: .*twice/],
    ['a second document', 'sets: []\n---\nsets: []', /:3:1: .*one document/],
    ['broken YAML', 'sets: []\nrules: "', /^keelguard.yaml:2:/],
    ['another kind', 'kind: Pod', /must be "Config"/],
    ['a list', '- a', /expected a map/],
  ])('refuses %s', (_, text, message) => {
    expect(() => parse(text)).toThrow(message);
  });

  it('reports every problem at once', () => {
    expect(() => parse('set: []\nrule: {}')).toThrow(/:1:1: .*\n.*:2:1: /);
  });

  it.each(['', '# later\n', '---\nrules:\nlabels:\n  require:\nexceptions:\n'])('takes %j for no settings', (text) => {
    expect(parse(text)).toMatchObject({ rules: new Map(), exceptions: [], labels: { require: [] } });
  });

  it.each(['1.30', '"1.30"', 'v1.30.4-eks-1'])('reads the version %s', (version) => {
    expect(parse(`kubernetesVersion: ${version}`).kubernetesVersions).toEqual(['1.30']);
  });

  it('names the item of a list of versions that is none', () => {
    expect(() => parse('kubernetesVersion:\n- 1.34\n- latest')).toThrow(/:3:3: kubernetesVersion\[1\]: .*"latest"/);
  });

  it('reads UTF-16 with CRLF', () => {
    expect(parse(Buffer.from('\uFEFFsets:\r\n  - a/*\r\n', 'utf16le')).sets).toEqual(['a/*']);
  });

  it('gives way to an explicit version', () => {
    const [newField, config] = [pod({}, { resources: {} }), { kubernetesVersion: '1.29' }];

    expect(faultsOf(newField, { config })).toEqual(['kubernetes/unknown-field spec.resources']);
    expect(faultsOf(newField, { config, kubernetesVersion: '1.34' })).toEqual([]);
  });
});

describe('severities', () => {
  it('follow the most specific setting, in any order', () => {
    const rules = { 'kubernetes/name': 'warning', 'kubernetes/*': 'error', '*': 'ignore' };

    expect(findingsOf({ ...widget({}), metadata: { name: 'A' } }, { config: { rules } })).toMatchObject([
      { rule: 'kubernetes/unknown-kind', severity: 'error' },
      { rule: 'kubernetes/name', severity: 'warning' },
    ]);
  });
});

describe('labels/required', () => {
  const requiring = (match) => ({ config: { labels: { require: [{ match, selector: 'team,tier in (web,db)' }] } } });

  it.each([
    ['accepts labels that meet it', { team: 'a', tier: 'db' }, []],
    [
      'reports a missing label',
      { tier: 'db' },
      [{ type: 'FieldValueRequired', field: 'metadata.labels', message: expect.stringContaining('"team"') }],
    ],
    [
      'reports a wrong value',
      { team: 'a', tier: 'x' },
      [{ type: 'FieldValueInvalid', message: expect.stringContaining('"x"') }],
    ],
  ])('%s', (_, labels, expected) => {
    expect(findingsOf(configMap('a', { labels }), requiring(undefined))).toMatchObject(expected);
  });

  it.each([
    [{ kinds: ['ConfigMap'] }, true],
    [{ kinds: ['ConfigMaps.core'] }, true],
    [{ kinds: ['Pod'] }, false],
    [{ kinds: ['ConfigMap.apps'] }, false],
    [{ namespaces: ['default'] }, true],
    [{ namespaces: ['shop'] }, false],
    [{ names: ['web-*'] }, true],
    [{ names: ['web'] }, false],
    [{ selector: 'app' }, true],
    [{ selector: '!app' }, false],
    [{ kinds: ['ConfigMap'], names: ['db'] }, false],
  ])('under the match %j applies: %s', (match, applies) => {
    expect(faultsOf(configMap('web-1', { labels: { app: 'web' } }), requiring(match))).toHaveLength(Number(applies));
  });

  it.each([
    ['ConfgMap', 1],
    ['cm', 1],
    ['Certificate', 0],
    ['Pod', 0],
  ])('for the kind %s gives %i notices', (kind, count) => {
    expect(check(configMap('a'), requiring({ kinds: [kind] })).notices).toHaveLength(count);
  });
});

describe('exceptions', () => {
  const legacy = { file: 'legacy/a.json', text: JSON.stringify(configMap('A')) };
  const excepting = (exception, now) => ({
    config: { exceptions: [{ rule: 'kubernetes/name', reason: 'moving', ...exception }] },
    now,
  });

  it.each([
    [{}, 1],
    [{ rule: 'kubernetes/*' }, 1],
    [{ rule: 'kubernetes/type' }, 0],
    [{ match: { paths: ['legacy'] } }, 1],
    [{ match: { paths: ['new/**'] } }, 0],
    [{ match: { namespaces: ['shop'] } }, 0],
  ])('%j removes %i', (exception, excepted) => {
    expect(check(legacy, excepting(exception)).summary).toMatchObject({ excepted, errors: 1 - excepted });
  });

  it('cover an unreadable document by its path alone', () => {
    const broken = { file: 'legacy/a.yaml', text: '"' };

    expect(faultsOf(broken, excepting({ rule: 'input/*', match: { paths: ['legacy'] } }))).toEqual([]);
    expect(faultsOf(broken, excepting({ rule: 'input/*', match: { names: ['*'] } }))).toEqual(['input/syntax']);
  });

  it('hold through their last day, and are reported from the next', () => {
    const on = (time) => check(legacy, excepting({ expires: '2027-03-31' }, new Date(time)));

    expect(on('2027-03-31T23:59:59Z')).toMatchObject({ summary: { errors: 0 }, expiredExceptions: [] });
    expect(on('2027-04-01T00:00:00Z')).toMatchObject({
      objects: [{ findings: [{ severity: 'error', message: expect.stringContaining('expired on 2027-03-31') }] }],
      expiredExceptions: [{ rule: 'kubernetes/name', reason: 'moving', expires: '2027-03-31' }],
    });
  });
});

describe('patterns', () => {
  it.each([
    ['**/testdata/**', 'a/testdata/b.yaml', true],
    ['**/testdata/**', '../a/testdata/.b.yaml', true],
    ['vendor', 'vendor/a/b.yaml', true],
    ['./vendor/', 'vendor/b.yaml', true],
    ['vendor', 'a/vendor/b.yaml', false],
    ['vendor', 'vendors/b.yaml', false],
    ['*.json', 'a/b.json', false],
    ['*', '../a.yaml', false],
  ])('%s covers %s: %s', (pattern, path, covers) => {
    expect(new PathPatterns([pattern]).covers(path)).toBe(covers);
  });

  it('make a set of each folder under a last **', () => {
    expect(new PathPatterns(['clusters/**']).matchOf('clusters/dev/a.yaml')).toBe('clusters/dev');
  });

  it('put a file in the deepest set that a pattern names', () => {
    expect(new PathPatterns(['clusters/*', 'clusters/prod/*']).matchOf('clusters/prod/eu/apps/a.yaml')).toBe(
      'clusters/prod/eu',
    );
  });

  it.each([
    ['a*b*c', 'abc', true],
    ['a*a', 'a', false],
    ['a.b', 'axb', false],
    ['*-db', 'orders-db', true],
  ])('the name %s matches %s: %s', (pattern, text, matches) => {
    expect(matchesWildcard(pattern, text)).toBe(matches);
  });
});
