import { describe, expect, it } from 'vitest';
import { configMap, configMapText, faultsOf, findingsOf } from '../../test/support.js';
import { check } from '../workflows/check/check-text.js';
import { LIMITS } from './limits.js';
import { readEntries } from './read.js';
import { Source } from './source.js';
import { splitDocuments } from './split.js';

const places = (text) => findingsOf(text).map(({ rule, line, column }) => `${rule} ${line}:${column}`);
const outline = (text) => check(text).objects.map(({ line, name, status }) => `${line} ${name ?? '?'} ${status}`);

describe('reading a named file', () => {
  it('reports a broken document at its line, and checks those around it', () => {
    const text = `${configMapText('a')}---\nkind: ConfigMap\ndata:\n\tb: c\n---\n${configMapText('C')}`;

    expect(outline(text)).toEqual(['1 a valid', '6 ? invalid', '10 C invalid']);
    expect(places(text)).toEqual(['input/syntax 8:1', 'kubernetes/name 13:3']);
  });

  it('goes on after broken JSON', () => {
    const json = (name) => JSON.stringify(configMap(name));

    expect(outline([json('a'), json('b'), '{"kind": "Pod",', json('c')].join('\n'))).toEqual([
      '1 a valid',
      '2 b valid',
      '3 ? invalid',
      '4 c valid',
    ]);
  });

  it('gives each item of a List its own line, and hides none behind a bad one', () => {
    const item = (name) => `- apiVersion: v1\n  kind: ConfigMap\n  metadata: {name: ${name}}\n`;
    const text = `apiVersion: v1\nkind: List\nitems:\n${item('a')}- 7\n${item('B')}`;

    expect(outline(text)).toEqual(['4 a valid', '7 ? invalid', '8 B invalid']);
    expect(findingsOf(text).at(-1)).toMatchObject({ field: 'metadata.name', line: 10, column: 14 });
  });

  it.each([
    ['Helm values', 'replicaCount: 1', ['input/not-a-manifest apiVersion', 'input/not-a-manifest kind']],
    ['plain text', 'error: no such release', ['input/not-a-manifest apiVersion', 'input/not-a-manifest kind']],
    ['a mark inside a document', `---\n\uFEFF${configMapText('a')}`, ['input/not-a-manifest apiVersion']],
    ['a list', '- a', ['input/not-a-manifest']],
    ['a Kustomization', 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization', ['input/not-a-manifest']],
    ['a template', configMapText('{{ .Release.Name }}'), ['input/syntax']],
  ])('refuses %s', (_, text, expected) => {
    expect(faultsOf(text)).toEqual(expected);
  });

  it.each([
    ['a code fence', `\`\`\`yaml\n${configMapText('a')}\`\`\``, 'code fence'],
    ['a merge conflict', configMapText('a', '<<<<<<< HEAD\ndata: {}\n=======\n>>>>>>> other'), 'merge conflict'],
    ['a comment in JSON', '// note\n{\n  "kind": "Pod"\n}', 'comments'],
    ['a no-break space', configMapText('a', 'data:\u00A0{}\nimmutable: true'), 'U+00A0'],
    ['a tab', configMapText('a', '\tlabels: {}'), 'a tab'],
  ])('names %s as the cause', (_, text, cause) => {
    expect(findingsOf(text)).toMatchObject([{ rule: 'input/syntax', message: expect.stringContaining(cause) }]);
  });

  it.each(['"', "'", '['])('points at the %s that is never closed', (opening) => {
    expect(places(configMapText('a', `data: ${opening}a\n\n\nb\n`))).toEqual(['input/syntax 5:7']);
  });

  it('warns of a repeated key where it is repeated, in YAML and in JSON', () => {
    expect(places(configMapText('a', 'data:\n  k: a\n  k: b'))).toEqual(['input/duplicate-key 7:3']);
    expect(places('{"apiVersion":"v1","kind":"ConfigMap",\n"metadata":{"name":"A",\n"name":"a"}}')).toEqual([
      'input/duplicate-key 3:1',
    ]);
  });

  it('warns of text that kubectl drops', () => {
    expect(places(`${configMapText('a')}...\n${configMapText('b')}`)).toEqual(['input/unread-text 6:1']);
  });

  it('points at the nearest parent of an absent field, and at the anchor behind an alias', () => {
    expect(places('apiVersion: v1\nkind: ConfigMap\nmetadata:\n  labels: {}')).toEqual(['kubernetes/name 3:1']);
    expect(places(configMapText('a', 'binaryData: &d\n  k: 1\ndata: *d'))).toEqual([
      'kubernetes/type 6:3',
      'kubernetes/type 6:3',
    ]);
  });

  it('counts columns in characters', () => {
    expect(places(configMapText('a', 'data: {a: "\u{1F600}", b: 1}'))).toEqual(['kubernetes/type 5:16']);
  });

  const clean = `${configMapText('a', 'data:\n  café: 1\n')}---\n${configMapText('B')}`;
  it.each([
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['a UTF-8 mark', Buffer.from(`\uFEFF${clean}`)],
    ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    ['big-endian UTF-16 with CRLF', Buffer.from(`\uFEFF${clean.replaceAll('\n', '\r\n')}`, 'utf16le').swap16()],
    ['trailing blanks', clean.replaceAll('\n', '  \n')],
    ['quoted keys', clean.replace(/^( *)([^\s:]+):/gm, '$1"$2":')],
  ])('gives the same report with %s', (_, saved) => {
    expect(check(saved)).toEqual(check(clean));
  });
});

describe('limits', () => {
  const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
  const custom = (spec) => `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec: ${spec}`;

  it('takes nesting up to the limit, and refuses more', () => {
    expect(faultsOf(custom(nested(LIMITS.nesting - 1)))).toEqual(['kubernetes/unknown-kind kind']);
    expect(faultsOf(custom(nested(LIMITS.nesting)))).toEqual(['input/limit']);
    expect(faultsOf(custom(nested(100_000)))).toEqual(['input/limit']);
    expect(faultsOf(`{"spec": ${nested(100_000)}}`)).toEqual(['input/limit']);
  });

  it('reads past millions of comment lines', () => {
    const comments = '#\n'.repeat(4_000_000);

    expect(outline(`${comments}${configMapText('a')}...\n${comments}`)).toEqual(['4000001 a valid']);
  });

  it('refuses aliases that multiply', () => {
    const levels = Array.from(
      { length: 30 },
      (_, level) => `l${level + 1}: &l${level + 1} [*l${level}, *l${level}, *l${level}]`,
    );

    expect(faultsOf(`l0: &l0 [a]\n${levels.join('\n')}`)).toEqual(['input/limit']);
  });

  it('refuses many aliases of a long string', () => {
    expect(faultsOf(`a: &a ${'x'.repeat(2 ** 20)}\nb: [${'*a,'.repeat(40)}]`)).toEqual(['input/limit']);
  });

  it('refuses a document past the limit on size, and reads the next', () => {
    expect(outline(`a: ${'x'.repeat(LIMITS.documentCharacters)}\n---\n${configMapText('a')}`)).toEqual([
      '1 ? invalid',
      '3 a valid',
    ]);
  });
});

describe('reading a file that a walk found', () => {
  function kindsOfEntries(text, file = 'some.yaml') {
    const options = { named: false, isKnownKind: (_, kind) => kind === 'ConfigMap' };
    return [...readEntries(splitDocuments(new Source(file, text)), options)].map(
      (entry) => entry.reason ?? entry.object?.kind ?? entry.findings[0].rule,
    );
  }

  it.each([
    ['a known kind with no metadata', 'apiVersion: v1\nkind: ConfigMap', ['ConfigMap']],
    ['an unknown kind with metadata', 'apiVersion: a.io/v1\nkind: Widget\nmetadata: {}', ['Widget']],
    ['a manifest that lacks its kind', 'apiVersion: v1\nmetadata: {name: a}', ['input/not-a-manifest']],
    ['a known kind that lacks its apiVersion', 'kind: ConfigMap', ['input/not-a-manifest']],
    ['a broken manifest', 'apiVersion: v1\nkind: "', ['input/syntax']],
    ['a Kustomize patch', configMapText('a', '$patch: delete'), ['tool configuration']],
    ['a directive deep in a patch', configMapText('a', 'spec: {a: [{$patch: delete}]}'), ['tool configuration']],
    ['a directive that is data', 'apiVersion: a.io/v1\nkind: Widget\nmetadata: {}\nspec: {$patch: delete}', ['Widget']],
    ['a CI workflow', 'on: push\njobs: {}', ['not a manifest']],
    ['a playbook', '- hosts: all', ['not a manifest']],
    ['a kubeadm config', 'apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration', ['not a manifest']],
    ['a kubeconfig', 'apiVersion: v1\nkind: Config\nclusters: []', ['tool configuration']],
    ['a kind config', 'apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster', ['tool configuration']],
    [
      'a Tanka environment',
      'apiVersion: tanka.dev/v1alpha1\nkind: Environment\nmetadata: {name: a/b}',
      ['tool configuration'],
    ],
    ['a skaffold config', 'apiVersion: skaffold/v4beta1\nkind: Config\nmetadata: {name: a}', ['tool configuration']],
    [
      'a Kustomize component',
      'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nmetadata: {}',
      ['tool configuration'],
    ],
    ["Keelguard's config", 'apiVersion: keelguard.dev/v1alpha1\nkind: Config', ['tool configuration']],
    ['broken text with no apiVersion', 'a: [', ['not YAML or JSON']],
    [
      'a template of several documents',
      `${configMapText('{{ a }}')}---\n${configMapText('{{ b }}')}`,
      ['input/template'],
    ],
    ['a template with conditions', `{{- if .Values.on }}\n${configMapText('a')}{{- end }}`, ['input/template']],
    ['a template that parses', configMapText('"{{ a }}"'), ['input/template']],
    ['JSON with a leftover action', JSON.stringify(configMap('{{ a }}')), ['ConfigMap']],
    ['an action inside a string', configMapText('a', 'data: {a: "{{ $labels.job }}"}'), ['ConfigMap']],
    ['a slip beside an action inside a string', configMapText('a', 'data:\n  a: "{{ x }}"\n b: c'), ['input/syntax']],
  ])('sorts out %s', (_, text, expected) => {
    expect(kindsOfEntries(text)).toEqual(expected);
  });

  it("takes a chart's value named kind for no manifest", () => {
    expect(kindsOfEntries('kind: ConfigMap', 'values-prod.yaml')).toEqual(['not a manifest']);
  });
});
