import { describe, expect, it } from 'vitest';
import { pod } from '../../../test/pods.js';
import { faultsOf } from '../../../test/support.js';
import { lookupsFor, optionalLookupsFor } from '../../engine/lookups.js';
import { Ruleset } from '../../engine/ruleset.js';
import { ServerRules } from '../../engine/server-rules.js';
import { typeOf } from '../../object/identity.js';
import { kindsServedIn } from '../../release/kinds.js';
import { toReport } from '../../report/json.js';
import { checkFiles } from '../../workflows/check/check-files.js';
import { toInput } from '../../workflows/library-input.js';
import { STORAGE_CLASS } from './kinds.js';

const object = (apiVersion, kind, name, rest, annotations) => ({
  apiVersion,
  kind,
  metadata: { name, annotations },
  ...rest,
});
const claim = (spec, annotations) => object('v1', 'PersistentVolumeClaim', 'data', { spec }, annotations);
const volume = (storageClassName) => object('v1', 'PersistentVolume', 'disk', { spec: { storageClassName } });
const storageClass = (name) => object('storage.k8s.io/v1', 'StorageClass', name);
const ingress = (spec, annotations) => object('networking.k8s.io/v1', 'Ingress', 'web', { spec }, annotations);
const fast = claim({ storageClassName: 'fast' });
const statefulSet = (spec, volumeClaimTemplates) =>
  object('apps/v1', 'StatefulSet', 'db', { spec: { template: pod(spec), volumeClaimTemplates } });
const isReference = (fault) => fault.startsWith('references/');

const cluster = { version: '1.37', served: kindsServedIn(37), brokenGroups: new Set() };

function referencesAgainst(live, manifests) {
  const { objects } = toReport(checkFiles({ ...toInput(manifests, {}), live, cluster }));
  return objects.flatMap(({ findings }) => findings.map(({ rule, field }) => `${rule} ${field}`)).filter(isReference);
}

describe('a class that the cluster lacks', () => {
  it.each([
    [
      'priority-class spec.priorityClassName',
      pod({ priorityClassName: 'high' }),
      object('scheduling.k8s.io/v1', 'PriorityClass', 'high'),
    ],
    [
      'runtime-class spec.template.spec.runtimeClassName',
      statefulSet({ runtimeClassName: 'kata' }),
      object('node.k8s.io/v1', 'RuntimeClass', 'kata'),
    ],
    [
      'ingress-class spec.ingressClassName',
      ingress({ ingressClassName: 'edge' }),
      object('networking.k8s.io/v1', 'IngressClass', 'edge'),
    ],
    ['storage-class spec.storageClassName', fast, storageClass('fast')],
    ['storage-class spec.volumeClaimTemplates[0].spec.storageClassName', statefulSet({}, [fast]), volume('fast')],
    [
      'storage-class spec.volumes[0].ephemeral.volumeClaimTemplate.spec.storageClassName',
      pod({ volumes: [{ name: 'data', ephemeral: { volumeClaimTemplate: { spec: fast.spec } } }] }),
      storageClass('fast'),
    ],
    [
      'storage-class metadata.annotations[volume.beta.kubernetes.io/storage-class]',
      claim({ storageClassName: 'fast' }, { 'volume.beta.kubernetes.io/storage-class': 'old' }),
      storageClass('old'),
    ],
  ])('is references/%s, but only against a cluster', (fault, manifest, cure) => {
    expect(referencesAgainst({}, manifest)).toEqual([`references/${fault}`]);
    expect(referencesAgainst({ objects: [cure] }, manifest)).toEqual([]);
    expect(referencesAgainst({}, [manifest, cure])).toEqual([]);
    expect(faultsOf(manifest, { existing: [storageClass('other')] }).filter(isReference)).toEqual([]);
  });

  it.each([
    ['a system class', pod({ priorityClassName: 'system-node-critical' }), {}],
    ['no class', claim({ storageClassName: '' }), {}],
    ['the class of a claim that names its volume', claim({ ...fast.spec, volumeName: 'disk' }), {}],
    ['the class of a claim that is bound', fast, { objects: [claim({ ...fast.spec, volumeName: 'disk' })] }],
    ["the name in an Ingress's annotation", ingress({}, { 'kubernetes.io/ingress.class': 'edge' }), {}],
    ['one of a kind that could not be read', fast, { unreadKinds: [STORAGE_CLASS] }],
  ])('is not %s', (_, manifest, live) => {
    expect(referencesAgainst(live, manifest)).toEqual([]);
  });
});

it('lists volumes only once a class is known to be missing', () => {
  const input = [{ id: { ...typeOf(fast), namespace: 'default', name: 'data' }, object: fast }];
  const reads = new Ruleset({ cluster }).kindsReadFor([typeOf(fast)]);

  expect(lookupsFor(input, reads)).toMatchObject([{ kind: 'StorageClass', name: 'fast' }]);
  expect(optionalLookupsFor(input, reads, [storageClass('fast')])).toEqual([]);
  expect(optionalLookupsFor(input, reads, [])).toMatchObject([{ kind: 'PersistentVolume' }]);
});

it.each([
  ['references/*', []],
  ['references/priority-class', ['PriorityClass']],
  ['references/*-class', ['IngressClass', 'PersistentVolume', 'PriorityClass', 'RuntimeClass', 'StorageClass']],
])('has a server with %s read %j', (pattern, kinds) => {
  const { needs } = new ServerRules(toInput([], { config: { rules: { [pattern]: 'warning' } } }).config);
  const read = new Set(needs.read.map(({ kind }) => kind).filter((kind) => /^(?!Secret).*(Class|Volume)$/.test(kind)));

  expect([...read].sort()).toEqual(kinds);
});
