import { describe, expect, it } from 'vitest';
import { configMap, faultsOf } from '../../../test/support.js';

const account = (name) => ({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name } });
const parentLabels = { labels: { 'applyset.kubernetes.io/id': 'applyset-x-v1' } };
const config = { labels: { require: [{ selector: 'team' }] } };

describe('labels/required', () => {
  it('holds for a name that will be generated, as it does at admission', () => {
    const byName = { labels: { require: [{ match: { names: ['web-*'] }, selector: 'team' }] } };

    expect(faultsOf(configMap(undefined, { generateName: 'web-' }), { config: byName })).toEqual([
      'labels/required metadata.labels',
    ]);
  });

  it.each([configMap('kube-root-ca.crt'), account('default'), configMap('keelguard-shop', parentLabels)])(
    'leaves alone $kind $metadata.name, which users cannot label',
    (object) => {
      expect(faultsOf(object, { config })).toEqual([]);
    },
  );

  it.each([
    configMap('default'),
    account('kube-root-ca.crt'),
    configMap('keelguard-shop'),
    configMap('shop', parentLabels),
    { ...configMap('keelguard-shop', parentLabels), kind: 'Secret' },
  ])('holds for $kind $metadata.name, which only looks like one of those', (object) => {
    expect(faultsOf(object, { config })).toEqual(['labels/required metadata.labels']);
  });
});
