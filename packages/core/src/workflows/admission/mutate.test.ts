import { applyPatch } from 'rfc6902';
import { describe, expect, it } from 'vitest';
import { configMap } from '../../../test/support.js';
import { parseConfig } from '../../config/parse.js';
import { ServerRules } from '../../engine/server-rules.js';
import { LEGACY_KEY, TRACKING_ID } from '../../labels/instance/mark.js';
import { Source } from '../../manifest/source.js';
import { identityOf } from '../../object/identity.js';
import { mutate } from './mutate.js';

function stamp(object, { old, ...mark } = {}) {
  const config = parseConfig(
    new Source('keelguard.yaml', JSON.stringify({ labels: { stamp: [{ app: 'shop', ...mark }] } })),
  );
  const terms = { rules: new ServerRules(config), now: new Date(), warnOnly: false };
  const { patch = [], findings } = mutate({ id: identityOf(object), object, old, dryRun: false }, terms);
  const patched = structuredClone(object);
  expect(applyPatch(patched, patch).filter(Boolean)).toEqual([]);
  return { patch, patched, faults: findings.map(({ severity, rule }) => `${severity} ${rule}`) };
}

const settings = (metadata = {}) => configMap('settings', { namespace: 'prod', ...metadata });
const deployment = (labels, selector = { matchLabels: { app: 'web' } }) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web', namespace: 'prod' },
  spec: { selector, template: { metadata: { labels: { app: 'web', ...labels } } } },
});

describe('the patch', () => {
  it('adds a map that is absent, and only the key to one that is there', () => {
    expect(stamp(settings({ labels: { team: 'a' } })).patch).toEqual([
      { op: 'add', path: '/metadata/annotations', value: { [TRACKING_ID]: 'shop:/ConfigMap:prod/settings' } },
      { op: 'add', path: '/metadata/labels/app.kubernetes.io~1instance', value: 'shop' },
    ]);
  });

  it.each([
    settings(),
    settings({ labels: null }),
    settings({ name: undefined, generateName: 'settings-' }),
    deployment(),
  ])('is empty the second time, for %j', (object) => {
    const { patched } = stamp(object, { key: LEGACY_KEY });

    expect(patched.metadata.labels[LEGACY_KEY]).toBe('shop');
    expect(stamp(patched, { key: LEGACY_KEY })).toMatchObject({ patch: [], faults: [] });
  });

  it('warns that it overwrites another mark', () => {
    expect(stamp(settings({ labels: { 'app.kubernetes.io/instance': 'other' } })).faults).toEqual([
      'warning labels/overwritten',
    ]);
  });

  it('matches names on generateName, and later completes the tracking id with no warning', () => {
    const match = { names: ['web-*'] };
    const { patched } = stamp(settings({ name: undefined, generateName: 'web-' }), { match });
    const stored = { ...patched, metadata: { ...patched.metadata, name: 'web-x7k2q' } };

    expect(stamp(stored, { match, old: stored })).toMatchObject({
      patch: [{ op: 'replace', value: 'shop:/ConfigMap:prod/web-x7k2q' }],
      faults: [],
    });
    expect(stamp(settings({ name: undefined, generateName: 'web-' }), { match: { names: ['web-'] } }).patch).toEqual(
      [],
    );
  });

  it("keeps the destination in a cluster-scoped object's tracking id", () => {
    const annotations = { [TRACKING_ID]: 'shop:/Namespace:prod/billing' };
    const object = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'billing', annotations } };

    expect(stamp(object, { method: 'annotation' }).patch).toEqual([]);
  });

  it.each([
    ['that a controller owns', { ownerReferences: [{ name: 'a' }, { name: 'b', controller: true }] }, 0],
    ['that is being deleted', { deletionTimestamp: '2027-01-01T00:00:00Z' }, 0],
    ['that the cluster provides', { name: 'kube-root-ca.crt' }, 0],
    ['whose owner is no controller', { ownerReferences: [{ name: 'a', controller: false }] }, 2],
  ])('for an object %s', (_, metadata, operations) => {
    expect(stamp(settings(metadata)).patch).toHaveLength(operations);
  });
});

describe('the mark in a pod template', () => {
  it.each([
    { behaviour: 'is set on a create', old: undefined, expected: 'shop' },
    { behaviour: 'is not added by an update', old: deployment(), expected: undefined },
    { behaviour: 'is put back if an update lacks it', old: deployment({ [LEGACY_KEY]: 'shop' }), expected: 'shop' },
    { behaviour: "keeps an earlier stamp's value", old: deployment({ [LEGACY_KEY]: 'former' }), expected: 'former' },
  ])('$behaviour', ({ old, expected }) => {
    const { patched } = stamp(deployment(), { old, key: LEGACY_KEY });

    expect(patched.spec.template.metadata.labels[LEGACY_KEY]).toBe(expected);
    expect(patched.metadata.labels[LEGACY_KEY]).toBe('shop');
  });

  it('gets no warning where an update keeps it', () => {
    const object = deployment({ [LEGACY_KEY]: 'former' });

    expect(stamp(object, { key: LEGACY_KEY }).faults).toEqual(['warning labels/overwritten']);
    expect(stamp(object, { key: LEGACY_KEY, old: object }).faults).toEqual([]);
  });

  it('is an error where it would break the selector, but not for an object that is already there', () => {
    const object = deployment({ [LEGACY_KEY]: 'own' }, { matchLabels: { [LEGACY_KEY]: 'own' } });

    expect(stamp(object, { key: LEGACY_KEY }).faults).toEqual(['error labels/stamp']);
    expect(stamp(object, { key: LEGACY_KEY, old: object })).toMatchObject({
      patch: [],
      faults: ['warning labels/stamp'],
    });
  });
});
