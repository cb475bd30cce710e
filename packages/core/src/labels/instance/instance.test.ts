import { describe, expect, it } from 'vitest';
import { configMap, crd, fixture } from '../../../test/support.js';
import { getInstance, removeInstance, setInstance, UserError } from '../../library.js';
import { planMarking, planUnmarking } from './instance.js';
import { DEFAULT_KEY, INSTALLATION_ID, LEGACY_KEY, METHODS, TRACKING_ID } from './mark.js';

const cases = fixture('argocd-label.json');
const legacy = { method: 'label', key: LEGACY_KEY };
const deployment = (selector, labels) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web' },
  spec: { selector, template: { metadata: { labels } } },
});

describe('setInstance', () => {
  it.each(cases.filter(({ error }) => !error))('$id', ({ object, expected, ...mark }) => {
    const original = structuredClone(object);

    expect(setInstance(object, mark)).toEqual(expected);
    expect(object).toEqual(original);
    expect(planMarking(expected, mark)).toMatchObject({ edits: [], warnings: [] });
  });

  it.each(cases.filter(({ error }) => error))('$id is refused', ({ object, ...mark }) => {
    expect(() => setInstance(object, mark)).toThrow(UserError);
  });

  it('warns of each value that it overwrites or drops', () => {
    const annotations = { [TRACKING_ID]: 'old:/ConfigMap:/a', [INSTALLATION_ID]: 'west' };

    const { warnings } = planMarking(configMap('a', { annotations, labels: { [DEFAULT_KEY]: 'old' } }), {
      app: 'shop',
    });

    expect(warnings.map(({ field }) => field.at(-1).key)).toEqual([TRACKING_ID, INSTALLATION_ID, DEFAULT_KEY]);
  });

  it.each([
    ['asks for no such key', { matchExpressions: [{ key: LEGACY_KEY, operator: 'DoesNotExist' }] }, { a: 'b' }],
    [
      'also has a placeholder',
      { matchLabels: { a: '$NAME', [LEGACY_KEY]: 'old' } },
      { a: '$NAME', [LEGACY_KEY]: 'old' },
    ],
  ])('does not break a selector that %s', (_, selector, labels) => {
    expect(() => setInstance(deployment(selector, labels), { app: 'shop', ...legacy })).toThrow(/^spec.selector: /);
  });

  it('refuses what is no Kubernetes object', () => {
    expect(() => setInstance({ metadata: {} }, { app: 'shop' })).toThrow(/apiVersion and a kind/);
  });
});

describe('getInstance', () => {
  it.each(METHODS)('reads what the method %s sets', (method) => {
    expect(getInstance(setInstance(configMap('a'), { app: 'shop', method }), { method })).toBe('shop');
  });

  it('gives the whole of a name that the label shortens', () => {
    expect(getInstance(setInstance(configMap('a'), { app: 'a'.repeat(70) }))).toBe('a'.repeat(70));
  });

  it.each([
    ['a name with colons', { name: 'system:a' }, 'shop:/ConfigMap:prod/system:a', 'shop'],
    ['any namespace, if the object has none', {}, 'shop:/ConfigMap:prod/a', 'shop'],
    ['another namespace', { namespace: 'test' }, 'shop:/ConfigMap:prod/a', undefined],
    ['another name', {}, 'shop:/ConfigMap:/b', undefined],
    ['another kind', {}, 'shop:/Secret:/a', undefined],
    ['another group', {}, 'shop:apps/ConfigMap:/a', undefined],
    ['a slash too few', {}, 'shop:ConfigMap:/a', undefined],
  ])('judges an id with %s', (_, metadata, id, app) => {
    const object = configMap('a', {
      ...metadata,
      labels: { [DEFAULT_KEY]: 'other' },
      annotations: { [TRACKING_ID]: id },
    });

    expect(getInstance(object)).toBe(app);
  });

  it.each([
    ['west', 'west', 'shop'],
    ['west', undefined, 'shop'],
    ['west', 'east', undefined],
    [undefined, 'east', undefined],
  ])('of installation %s, read by %s, is %s', (writer, reader, app) => {
    const object = setInstance(configMap('a'), { app: 'shop', installationId: writer });

    expect(getInstance(object, { installationId: reader })).toBe(app);
  });
});

describe('removeInstance', () => {
  const marked = setInstance(configMap('a'), { app: 'shop', installationId: 'west' });

  it.each([
    ['label', { annotations: marked.metadata.annotations }],
    ['annotation', { labels: marked.metadata.labels }],
    ['annotation+label', {}],
  ])('takes what the method %s sets, and the maps that this empties', (method, left) => {
    expect(removeInstance(marked, { method })).toEqual(configMap('a', left));
  });

  it('changes nothing where there is no mark', () => {
    expect(planUnmarking(configMap('a', { labels: {}, annotations: null }), {}).edits).toEqual([]);
  });

  it('takes the legacy key out of the template', () => {
    const plain = deployment({ matchLabels: { a: 'b' } }, { a: 'b' });

    expect(removeInstance(setInstance(plain, { app: 'shop', ...legacy }), legacy)).toEqual(plain);
  });

  it('leaves it there, with a warning, if the selector needs it', () => {
    const labels = { [LEGACY_KEY]: 'shop' };

    expect(planUnmarking(deployment({ matchLabels: labels }, labels), legacy)).toMatchObject({
      edits: [],
      warnings: [{ message: expect.stringContaining('the selector needs it') }],
    });
  });

  it('takes a mark off a CRD, though none is ever set there', () => {
    const plain = crd({});

    expect(removeInstance({ ...plain, metadata: { ...plain.metadata, labels: { [DEFAULT_KEY]: 'a' } } })).toEqual(
      plain,
    );
  });
});

it.each([
  [configMap('a'), { app: 'shop', namespace: 'a/b' }, /namespace/],
  [configMap('a'), { app: 'shop', installationId: 7 }, /installation id/],
  [configMap('a'), undefined, /name is empty/],
  [{ apiVersion: 'v1', kind: 'List', items: [] }, { app: 'shop' }, /one Kubernetes object/],
])('setInstance refuses %j with %j', (object, mark, message) => {
  expect(() => setInstance(object, mark)).toThrow(message);
});
