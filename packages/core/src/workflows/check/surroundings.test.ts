// Which Namespace, quota or Service of an input counts for an object, when no `sets` tell.
import { streamOf } from '@keelguard/testkit';
import { describe, expect, it, vi } from 'vitest';
import { checkLaidOut } from '../../../test/laid-out.js';
import { cpu, deployment, limitRange, quota } from '../../../test/resources.js';
import { configMap, pod } from '../../../test/support.js';
import { Document } from '../../manifest/document.js';

const ENFORCE = 'pod-security.kubernetes.io/enforce';
const namespace = (level = 'baseline', metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name: 'shop', labels: level ? { [ENFORCE]: level } : {}, ...metadata },
});
const strict = namespace();
const podIn = (name) => ({ ...pod({}, { hostNetwork: true }), metadata: { name: 'web', namespace: name } });
const web = podIn('shop');
const settings = configMap('settings', { namespace: 'shop' });
const toldOf = (files, options) =>
  checkLaidOut(files, options).filter(({ rule }) => rule.startsWith('admission/') || rule.startsWith('input/'));
const verdictOn = (files, options) => toldOf(files, options)[0]?.severity ?? 'nothing';

describe('a Namespace in a plain file', () => {
  it.each([
    ['namespace.yaml', 'web.yaml', 'error'],
    ['namespaces/shop.yaml', 'apps/shop/web.yaml', 'error'],
    ['shared/shop.yaml', 'prod/web.yaml', 'error'],
    ['namespaces/production/shop.yaml', 'apps/prod/web.yaml', 'error'],
    ['examples/shop/namespaces/shop.yaml', 'examples/shop/apps/web.yaml', 'error'],
    ['test/shop.yaml', 'test/web.yaml', 'error'],
    ['prod/shop.yaml', 'dev/web.yaml', 'nothing'],
    ['shop-prod.yaml', 'web-staging.yaml', 'nothing'],
    ['overlays/eu/shop.yaml', 'overlays/us/web.yaml', 'nothing'],
    ['clusters/one/prod/shop.yaml', 'clusters/two/prod/web.yaml', 'nothing'],
    ['examples/a/shop.yaml', 'examples/b/web.yaml', 'nothing'],
    ['docs/shop.yaml', 'deploy/web.yaml', 'nothing'],
    ['prod/shop.yaml', 'base/web.yaml', 'warning'],
    ['overlays/eu/shop.yaml', 'base/web.yaml', 'warning'],
    ['examples/shop.yaml', 'examples/web.yaml', 'warning'],
    ['shop-dev.yaml', 'web.yaml', 'error'],
    ['deploy/shop.yaml', 'testdata/web.yaml', 'warning'],
  ])('at %s gives the pod at %s: %s', (own, asker, expected) => {
    expect(verdictOn({ [own]: [strict], [asker]: [web], 'settings.yaml': [settings] })).toBe(expected);
  });

  it.each(['examples', 'tests', 'test', 'dev', '../tmp/samples/prod', 'docs/e2e'])(
    'is certain if all of the input lies in %s',
    (root) => {
      expect(verdictOn({ [`${root}/shop.yaml`]: [strict], [`${root}/web.yaml`]: [web] })).toBe('error');
      expect(verdictOn({ [`${root}/namespaces/shop.yaml`]: [strict], [`${root}/apps/web.yaml`]: [web] })).toBe('error');
      expect(verdictOn({ [`${root}/shop.yaml`]: [strict], '': [web] })).toBe('error');
      expect(verdictOn({ [`${root}/prod/shop.yaml`]: [strict], [`${root}/dev/web.yaml`]: [web] })).toBe('nothing');
    },
  );

  it('is not passed over in silence if the user names it', () => {
    expect(verdictOn({ 'tests/shop.yaml': { objects: [strict], named: true }, 'deploy/web.yaml': [web] })).toBe(
      'warning',
    );
  });

  it('is certain among examples whose folder or files the user names', () => {
    const files = { 'examples/shop.yaml': [strict], 'examples/web.yaml': [web], 'deploy/settings.yaml': [settings] };

    expect(verdictOn(files, { namedPaths: ['examples', 'deploy'] })).toBe('error');
    expect(verdictOn({ ...files, 'examples/web.yaml': { objects: [web], named: true } })).toBe('error');
  });

  it('names sets when it is in doubt, and sets settle it', () => {
    const files = { 'prod/shop.yaml': [strict], 'base/web.yaml': [web] };

    expect(toldOf(files)[0].message).toContain(
      'prod/shop.yaml may be for another cluster; tell which folders go together with "sets"',
    );
    expect(verdictOn(files, { config: { sets: ['.'] } })).toBe('error');
    expect(verdictOn(files, { isOneCluster: true })).toBe('error');
    expect(verdictOn(files, { config: { sets: ['prod'] } })).toBe('nothing');
  });

  it('is not doubted for a file that is named after it', () => {
    const files = { 'namespaces/shop-dev.yaml': [namespace('baseline', { name: 'shop-dev' })] };

    expect(verdictOn({ ...files, 'apps/web.yaml': [podIn('shop-dev')] })).toBe('error');
  });

  it('is in doubt where folders repeat an object, whatever they are called', () => {
    const red = { 'red/shop.yaml': [strict], 'red/settings.yaml': [settings] };

    expect(verdictOn({ ...red, 'blue/web.yaml': [web] })).toBe('error');
    expect(verdictOn({ ...red, 'blue/web.yaml': [web, settings] })).toBe('warning');
  });

  it.each([
    ['JSON', (object) => JSON.stringify(object, null, 2)],
    ['YAML', (object) => [object]],
  ])('takes no label or container for the name of an object, in %s', (_, written) => {
    const nameless = written({ ...pod(), metadata: { labels: { name: 'a' }, generateName: 'a-' } });

    expect(verdictOn({ 'a/shop.yaml': [strict], 'a/1': nameless, 'b/2': nameless, 'b/web.yaml': [web] })).toBe('error');
  });

  it.each([
    ['baseline', 'privileged', 'error'],
    ['privileged', 'baseline', 'nothing'],
  ])('is taken from the own folder (%s), and not from the next (%s)', (own, other, expected) => {
    const files = { 'a/shop.yaml': [namespace(own)], 'a/web.yaml': [web], 'b/shop.yaml': [namespace(other)] };

    expect(verdictOn(files)).toBe(expected);
  });

  it('may be repeated by the applications that share it', () => {
    expect(verdictOn({ 'a/shop.yaml': [strict], 'b/shop.yaml': [strict], 'c/web.yaml': [web] })).toBe('error');
  });

  it('is in doubt if one cluster has two that differ', () => {
    const files = { 'a/shop.yaml': [namespace('privileged')], 'b/shop.yaml': [strict], 'c/web.yaml': [web] };

    expect(toldOf(files, { config: { sets: ['.'] } })).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('define Namespace shop differently') },
    ]);
  });

  it('is found for each of many environments', () => {
    const each = Array.from({ length: 100 }, (_, at) => [
      [`c${at}/shop.yaml`, [namespace(at % 2 ? 'baseline' : 'privileged')]],
      [`c${at}/apps/web.yaml`, [web]],
    ]);

    const told = toldOf(Object.fromEntries(each.flat()));

    expect(told.map(({ severity, file }) => `${severity} ${file}`)).toEqual(
      each.filter((_, at) => at % 2).map(([, [file]]) => `error ${file}`),
    );
  });
});

describe('a Namespace in a render', () => {
  const rendered = (renderedFrom, set, objects) => ({ objects, renderedFrom, set, real: undefined });

  it.each([
    ['chart', 'a', 'chart', 'a', 'error'],
    ['chart', 'a', 'chart', 'b', 'nothing'],
    ['kustomization', 'infra', 'kustomization', 'apps', 'warning'],
    ['kustomization', 'overlays/a', 'kustomization', 'overlays/b', 'nothing'],
    [undefined, undefined, 'kustomization', 'apps', 'error'],
    [undefined, undefined, 'chart', 'charts/web', 'error'],
    ['kustomization', 'infra', undefined, undefined, 'warning'],
  ])('of the %s %s gives the pod of the %s %s: %s', (kind, set, askerKind, askerSet, expected) => {
    const files = {
      [`${set ?? 'plain'}/shop.yaml`]: rendered(kind, set, [strict]),
      [`${askerSet}/web.yaml`]: rendered(askerKind, askerSet, [web]),
    };

    expect(verdictOn(files)).toBe(expected);
  });

  it('counts for all that its cluster is delivered, and for no other cluster', () => {
    const delivered = (set, objects) => ({ ...rendered('kustomization', set, objects), unrendered: [], via: [] });
    const shop = { 'infra/prod/kustomization.yaml': delivered('one', [strict]) };

    expect(verdictOn({ ...shop, 'examples/kustomization.yaml': delivered('one', [web]) })).toBe('error');
    expect(verdictOn({ ...shop, 'apps/kustomization.yaml': delivered('two', [web]) })).toBe('nothing');
  });
});

describe('a Namespace that may not arrive as it is written', () => {
  const annotated = (annotations) => [namespace('baseline', { annotations })];

  it.each([
    // biome-ignore lint/suspicious/noTemplateCurlyInString: a placeholder of Flux
    ['a placeholder', annotated({ owner: '${TEAM}' }), 'warning'],
    ['an encrypted value', annotated({ owner: 'ENC[AES256_GCM,data:a,iv:b,tag:c,type:str]' }), 'warning'],
    ['a hook of Helm', annotated({ 'helm.sh/hook': 'pre-install' }), 'warning'],
    ['its deletion under way', [namespace('baseline', { deletionTimestamp: '2026-01-01T00:00:00Z' })], 'warning'],
    ['an incomplete render', { objects: [strict], isPartial: true }, 'warning'],
    ['the directive of a patch', [{ ...strict, $patch: 'replace' }], 'nothing'],
    ['a fault', [{ ...strict, spec: 1 }], 'nothing'],
  ])('for %s gives: %s', (_, shop, expected) => {
    expect(verdictOn({ 'shop.yaml': shop, 'web.yaml': [web] })).toBe(expected);
  });

  it('is left out as a template', () => {
    const shop = [namespace('baseline', { labels: { [ENFORCE]: 'baseline', team: '{{ .Values.team }}' } })];

    expect(toldOf({ 'shop.yaml': shop, 'web.yaml': [web] })).toMatchObject([{ rule: 'input/template' }]);
  });

  it('is left out if the selector passes over it', () => {
    const files = {
      'shop.yaml': [strict],
      'web.yaml': [{ ...web, metadata: { ...web.metadata, labels: { a: 'b' } } }],
    };

    expect(verdictOn(files, { selector: 'a=b' })).toBe('nothing');
    expect(verdictOn(files, { selector: '!other' })).toBe('error');
  });
});

describe('a Namespace that exists', () => {
  const owning = (manager, key) => ({
    manager,
    operation: manager === 'kubectl' ? 'Apply' : 'Update',
    apiVersion: 'v1',
    fieldsType: 'FieldsV1',
    fieldsV1: { 'f:metadata': { 'f:labels': { [`f:${key}`]: {} } } },
  });
  const stored = (manager) => namespace('baseline', { uid: 'a', managedFields: [owning(manager, ENFORCE)] });

  it.each([
    ['platform', 'error'],
    ['helm', 'warning'],
    ['kubectl', 'nothing'],
  ])('keeps a label only if another manager owns it (%s)', (manager, expected) => {
    const files = { 'shop.yaml': [namespace('')], 'web.yaml': [web] };

    expect(verdictOn(files, { existing: [stored(manager)] })).toBe(expected);
  });

  it('settles the doubt about an equal one of the input', () => {
    expect(verdictOn({ 'prod/shop.yaml': [strict], 'base/web.yaml': [web] }, { existing: [strict] })).toBe('error');
  });
});

describe('a LimitRange that names no namespace', () => {
  const limits = {
    apiVersion: 'v1',
    kind: 'LimitRange',
    metadata: { name: 'limits' },
    spec: { limits: [{ type: 'Container', max: { cpu: '1' } }] },
  };
  const big = pod({ resources: { limits: { cpu: '2' } } });

  it('is certain only within its own folder, or with --namespace', () => {
    const files = { 'a/limits.yaml': [limits], 'b/web.yaml': [big] };

    expect(verdictOn({ 'limits.yaml': [limits], 'web.yaml': [big] })).toBe('error');
    expect(verdictOn({ 'a/limits.yaml': [limits], 'a/apps/web.yaml': [big] })).toBe('error');
    expect(verdictOn(files, { namespace: 'shop' })).toBe('error');
    expect(toldOf(files)).toMatchObject([{ severity: 'warning', message: expect.stringContaining('--namespace') }]);
  });

  it('is left out if its folder is in doubt too', () => {
    expect(verdictOn({ 'prod/limits.yaml': [limits], 'base/web.yaml': [big] })).toBe('nothing');
  });
});

describe('the sum of a quota', () => {
  const team = quota({ 'requests.cpu': '2' });
  const [one, two] = [deployment('api', 1, cpu('1')), deployment('web', 2, cpu('1'))];
  const chart = (set, objects) => ({ objects, renderedFrom: 'chart', set, real: undefined });

  it.each(['deploy', 'examples', 'tests'])('is certain over the files of %s', (root) => {
    expect(verdictOn({ [`${root}/team.yaml`]: [team], [`${root}/api.yaml`]: [one], [`${root}/web.yaml`]: [two] })).toBe(
      'error',
    );
  });

  it('has what exists, in each cluster that has a quota', () => {
    const renders = { 'a/all.yaml': chart('a', [team, two]), 'b/all.yaml': chart('b', [team, two]) };
    const stages = { 'dev/all.yaml': [team, two], 'prod/all.yaml': [team, two] };

    for (const files of [renders, stages])
      expect(toldOf(files, { existing: [one] })).toMatchObject([{ severity: 'error' }, { severity: 'error' }]);
  });

  it('gives what exists no defaults of a LimitRange that is new', () => {
    const files = { 'all.yaml': [team, limitRange({ default: { cpu: '1' } }), two] };

    expect(verdictOn(files, { existing: [deployment('api', 1, {})] })).toBe('nothing');
  });
});

describe('the search before the check', () => {
  const rest = `metadata:\n  name: shop\n  labels: {${ENFORCE}: baseline}\n`;

  it.each([
    ['quoted', `apiVersion: v1\n"kind" : 'Namespace'\n${rest}`],
    ['on the next line', `apiVersion: v1\r\nkind: # of it\r\n  Namespace\r\n${rest}`],
    ['with an anchor', `apiVersion: v1\nkind: &kind Namespace\n${rest}`],
    ['after comments', `apiVersion: v1\nkind:\n${'  # a # b\n'.repeat(9)}  Namespace\n${rest}`],
    ['an alias', `apiVersion: v1\n${rest}  annotations: {a: &kind Namespace}\nkind: *kind\n`],
    ['JSON', JSON.stringify(strict, null, 2)],
    ['in a List', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [strict] })],
    [
      'that of a list',
      JSON.stringify({ apiVersion: 'v1', kind: 'NamespaceList', items: [{ metadata: strict.metadata }] }),
    ],
  ])('finds a kind that is %s', (_, text) => {
    expect(verdictOn({ 'web.yaml': [web], 'shop.yaml': text })).toBe('error');
  });

  it('parses no document that only mentions a kind', () => {
    const mention = configMap('a', {}, { data: { CreateNamespace: 'Namespace' } });
    const peek = vi.spyOn(Document.prototype, 'peek');
    const take = vi.spyOn(Document.prototype, 'take');
    checkLaidOut({ 'a.yaml': streamOf([mention, strict]) });
    const early = peek.mock.calls.length - take.mock.calls.length;
    vi.restoreAllMocks();

    expect(early).toBe(1);
  });
});
