// A dry run cannot show these, since only a controller binds a claim.
import { describe, expect, it } from 'vitest';
import { faultsOf } from '../../../../test/support.js';

const claim = (storage, spec = {}) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name: 'data' },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } }, ...spec },
});
const live = (spec, status) => ({ ...claim('4Gi', spec), metadata: { name: 'data', uid: '1' }, status });
const bound = (status = {}, spec = {}) =>
  live(
    { storageClassName: 'fast', volumeName: 'disk', ...spec },
    { phase: 'Bound', capacity: { storage: '2Gi' }, ...status },
  );
const pending = live({ storageClassName: 'fast' }, { phase: 'Pending' });
const clone = { kind: 'PersistentVolumeClaim', name: 'other' };
const gold = { volumeAttributesClassName: 'gold' };
const noAttributes = { volumeAttributesClassName: '' };

const SIZE = ['kubernetes/immutable spec.resources.requests[storage]'];
const ATTRIBUTES = ['kubernetes/immutable spec.volumeAttributesClassName'];

describe('an update of a claim', () => {
  it.each([
    ['a manifest may grow', claim('4Gi'), claim('5Gi'), []],
    ['a manifest may not shrink', claim('4Gi'), claim('3Gi'), SIZE],
    ['a manifest may take a class of attributes', claim('4Gi'), claim('4Gi', gold), []],
    ['what the cluster filled in may be left out', bound(), claim('4Gi'), []],
    [
      'so may a source, of which the server keeps a copy',
      bound({}, { dataSource: clone, dataSourceRef: clone }),
      claim('4Gi'),
      [],
    ],
    ['a bound claim may grow', bound(), claim('5Gi'), []],
    ['a bound claim with no class may not', bound({}, { storageClassName: undefined }), claim('5Gi'), SIZE],
    ['a pending claim may not', pending, claim('5Gi'), SIZE],
    ['an expansion may be taken back in part', bound(), claim('3Gi'), []],
    ['but not down to the capacity', bound(), claim('2Gi'), SIZE],
    ['nor before 1.32', bound(), claim('3Gi'), SIZE, '1.31'],
    ['a bound claim may take a class of attributes', bound(), claim('4Gi', gold), []],
    ['a pending claim may not take one', pending, claim('4Gi', gold), ATTRIBUTES],
    ['a class of attributes may be called off', bound({}, gold), claim('4Gi', noAttributes), []],
    [
      'but not once it has taken effect',
      bound({ currentVolumeAttributesClassName: 'gold' }, gold),
      claim('4Gi', noAttributes),
      ATTRIBUTES,
    ],
  ])('%s', (_, old, update, expected, kubernetesVersion = '1.34') => {
    const faults = faultsOf(update, { existing: [old], kubernetesVersion });

    expect(faults.filter((fault) => fault.startsWith('kubernetes/'))).toEqual(expected);
  });
});
