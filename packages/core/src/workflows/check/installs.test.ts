import { describe, expect, it } from 'vitest';
import { configMap, crd, pod, widget } from '../../../test/support.js';
import { toReport } from '../../report/json.js';
import { toFiles, toInput } from '../library-input.js';
import { checkFiles } from './check-files.js';

/** An object may bring the properties of its file, as `[object, file]`. */
function faultsUnder(installer, entries, { existing } = {}) {
  const pairs = entries.map((entry) => [entry].flat());
  const input = toInput(
    pairs.map(([object]) => object),
    {},
  );
  const files = input.files.map((file, at) => ({ ...file, path: `templates/${at}.yaml`, installer, ...pairs[at][1] }));
  return toReport(checkFiles({ ...input, files, existing: existing && toFiles(existing, 'existing') }))
    .objects.flatMap(({ findings }) => findings)
    .filter(({ rule }) => rule.startsWith('installer/'))
    .map(({ rule, field }) => `${rule.replace('installer/', '')} ${field}`.trim());
}

const annotated = (object, annotations) => ({ ...object, metadata: { ...object.metadata, annotations } });
const hook = (object, events, weight = 0) =>
  annotated(object, { 'helm.sh/hook': events, 'helm.sh/hook-weight': `${weight}` });
const synced = (object, phase, wave = 0) =>
  annotated(object, { 'argocd.argoproj.io/hook': phase, 'argocd.argoproj.io/sync-wave': `${wave}` });
const core = (kind, name) => ({ apiVersion: 'v1', kind, metadata: { name } });
const account = core('ServiceAccount', 'web');
const runner = pod({}, { serviceAccountName: 'web' });
const early = hook(runner, 'pre-install,pre-upgrade');
const LATE = ['hook-order spec.serviceAccountName'];

describe('installer/hook-order', () => {
  it.each([
    ['an ordinary account', [early, account], LATE],
    ['a hook of a higher weight', [early, hook(account, 'pre-install', 1)], LATE],
    ['a hook of a lower weight', [early, hook(account, 'pre-install', -1)], []],
    ['a hook of the same weight and name', [early, hook(account, 'pre-install')], []],
    [
      'a hook of the same weight and a later name',
      [hook(pod({}, { serviceAccountName: 'x' }), 'pre-install'), hook(core('ServiceAccount', 'x'), 'pre-install')],
      LATE,
    ],
    ['a hook after the install', [hook(runner, 'post-install'), account], []],
    ['a hook of upgrades only', [hook(runner, 'pre-upgrade'), account], []],
    ['an account of another chart', [early, [account, { chart: 'other' }]], []],
  ])('under Helm: %s', (_, objects, faults) => {
    expect(faultsUnder('Helm', objects)).toEqual(faults);
  });

  it.each([
    ['a PreSync hook', [synced(runner, 'PreSync'), account], LATE],
    ["Helm's upgrade hook, which runs at every sync", [hook(runner, 'pre-upgrade'), account], LATE],
    ['an earlier wave', [synced(runner, undefined, -1), account], LATE],
    ['one wave', [synced(runner, 'PreSync'), hook(account, 'pre-install')], []],
    [
      "Argo CD's hook over Helm's",
      [annotated(runner, { 'helm.sh/hook': 'pre-install', 'argocd.argoproj.io/hook': 'Sync' }), account],
      [],
    ],
    ['a later phase with an earlier wave', [synced(runner, 'PostSync', -5), account], []],
  ])('under Argo CD: %s', (_, objects, faults) => {
    expect(faultsUnder('Argo CD', objects)).toEqual(faults);
  });

  it('covers data and claims, but nothing that is optional or exists', () => {
    const envFrom = [
      { configMapRef: { name: 'a' } },
      { secretRef: { name: 'a' } },
      { secretRef: { name: 'b', optional: true } },
    ];
    const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'a' } }];
    const needy = hook(pod({ envFrom }, { volumes, serviceAccountName: 'web' }), 'pre-install');
    const made = [
      account,
      configMap('a'),
      core('Secret', 'a'),
      core('Secret', 'b'),
      core('PersistentVolumeClaim', 'a'),
    ];

    expect(faultsUnder('Helm', [needy, ...made], { existing: account })).toEqual([
      'hook-order spec.containers[0].envFrom[0].configMapRef.name',
      'hook-order spec.containers[0].envFrom[1].secretRef.name',
      'hook-order spec.volumes[0].persistentVolumeClaim.claimName',
    ]);
  });
});

describe('installer/crd-order', () => {
  const [definition, one] = [crd({ type: 'object' }), widget({})];
  const UNSERVED = ['crd-order kind'];

  it.each([
    ['both among the templates, once for a kind', [one, { ...one, metadata: { name: 'two' } }, definition], UNSERVED],
    ['a CRD that is an earlier hook', [one, hook(definition, 'pre-install')], UNSERVED],
    ['a folder "crds" among the templates', [one, [definition, { path: 'templates/crds/a.yaml' }]], UNSERVED],
    ['an object that is an earlier hook', [hook(one, 'pre-install'), definition], UNSERVED],
    ['an object that is a later hook', [hook(one, 'post-install'), definition], []],
    ['a CRD in "crds"', [one, [definition, { path: 'crds/a.yaml' }]], []],
    ['a CRD in both', [one, definition, [definition, { path: 'crds/a.yaml' }]], []],
    ['a CRD of another chart', [one, [definition, { chart: 'other' }]], []],
  ])('%s', (_, objects, faults) => {
    expect(faultsUnder('Helm', objects)).toEqual(faults);
  });

  it('spares a CRD that exists, and Argo CD, which applies it first', () => {
    expect(faultsUnder('Helm', [one, definition], { existing: definition })).toEqual([]);
    expect(faultsUnder('Argo CD', [one, definition])).toEqual([]);
  });
});

describe('installer/last-applied', () => {
  it.each([
    ['Argo CD, client-side', '', ['last-applied']],
    ['Argo CD, client-side', 'Prune=false, ServerSideApply=true', []],
    ['Argo CD, client-side', 'Replace=true', []],
    ['Argo CD', '', []],
    ['Argo CD', 'ServerSideApply=false', ['last-applied']],
    ['Helm', '', []],
    [undefined, '', []],
  ])('under %s, with the options "%s"', (installer, options, faults) => {
    const large = configMap('a', {}, { data: { page: '<'.repeat(50_000) } });

    expect(faultsUnder(installer, [annotated(large, { 'argocd.argoproj.io/sync-options': options })])).toEqual(faults);
  });
});

describe('installer/namespace', () => {
  it.each([
    ['a namespaced kind', 'Flux', [configMap('a')], ['namespace metadata.namespace']],
    ['one by its CRD', 'Flux', [widget({}), crd({ type: 'object' })], ['namespace metadata.namespace']],
    ['one with a namespace', 'Flux', [configMap('a', { namespace: 'shop' })], []],
    ['a kind of unknown scope', 'Flux', [widget({})], []],
    [
      'one that Flux is told to pass over',
      'Flux',
      [annotated(configMap('a'), { 'kustomize.toolkit.fluxcd.io/ssa': 'Ignore' })],
      [],
    ],
    ['another installer', 'Helm', [configMap('a')], []],
  ])('%s', (_, installer, objects, faults) => {
    expect(faultsUnder(installer, objects)).toEqual(faults);
  });
});
