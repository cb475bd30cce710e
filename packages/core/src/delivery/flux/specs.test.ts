import { describe, expect, it } from 'vitest';
import { declared, lookupsOf, treeOf } from '../../../test/flux.js';
import { Written } from '../../manifest/written.js';
import { badValues } from '../../rules/gitops.js';
import { chartInMirror } from '../chart-mirror.js';
import { ownerLabelFaults } from './applying.js';
import { edited } from './edits.js';
import { releaseNameOf } from './helm-release.js';
import { withPolicies } from './object-policies.js';
import { reread } from './own-kustomization.js';
import { addressOf } from './source-address.js';
import { storeFaults, storeReferencesAt } from './stores.js';
import { strictnessOf } from './strictness.js';

describe("a GitRepository's ref", () => {
  it.each([
    [{}, { kind: 'branch', text: 'master' }],
    [
      { branch: 'main', commit: 'abc1234' },
      { kind: 'commit', text: 'abc1234' },
    ],
    [
      { branch: 'main', semver: '1.x' },
      { kind: 'semver', text: '1.x' },
    ],
    [
      { tag: 'v1', name: 'refs/heads/a/b' },
      { kind: 'branch', text: 'a/b' },
    ],
    [{ name: 'refs/tags/v1' }, { kind: 'tag', text: 'v1' }],
    [{ name: 'refs/pull/1/head' }, { kind: 'name', text: 'refs/pull/1/head' }],
  ])('%j is the revision %j', (ref, revision) => {
    expect(addressOf(declared('GitRepository', { url: 'u', ref })).revision).toEqual(revision);
  });
});

describe("a Kustomization's spec", () => {
  it.each([
    [{ newName: 'other' }, { newName: 'other', newTag: '1', digest: 'old' }],
    [{ newTag: '2' }, { newTag: '2' }],
    [{ digest: 'new' }, { digest: 'new' }],
  ])('merges the image %j into the one of the kustomization', (image, expected) => {
    const own = new Written({ images: [{ name: 'web', newTag: '1', digest: 'old' }] });

    const { value } = edited(own, new Written({ images: [{ name: 'web', ...image }] }));

    expect(value).toEqual({ images: [{ name: 'web', ...expected }] });
  });

  it('replaces single fields and extends lists', () => {
    const own = new Written({ namespace: 'a', namePrefix: 'a', nameSuffix: 'a', patches: [{ path: 'p' }] });
    const spec = {
      targetNamespace: 'b',
      namePrefix: 'b',
      buildMetadata: ['originAnnotations'],
      patches: [{ patch: 'q', path: 'x' }],
    };

    expect(edited(own, new Written(spec)).value).toEqual({
      namespace: 'b',
      namePrefix: 'b',
      nameSuffix: 'a',
      buildMetadata: ['originAnnotations'],
      patches: [{ path: 'p' }, { patch: 'q' }],
    });
  });

  it('has a kustomization of which Flux drops unknown fields, and reads numbers as text', () => {
    const target = { kind: 'Job', apiVersion: 'batch/v1' };
    const own = {
      resources: ['a'],
      patches: [{ path: 'p', target }],
      images: [{ name: 'a', newtag: 1 }],
      replicas: [{ count: 1 }],
    };

    const { kustomization, findings } = reread(new Written(own));

    expect(kustomization.value).toEqual({
      ...own,
      patches: [{ path: 'p', target: { kind: 'Job' } }],
      images: [{ name: 'a', newtag: '1' }],
    });
    expect(findings).toMatchObject([{ message: expect.stringContaining('"apiVersion"'), isUncertain: true }]);
  });

  it.each([true, false])('recreates objects if force is %s', (force) => {
    const { file } = declared('Job', {});

    expect(withPolicies(file, declared('Kustomization', { force })).isRecreated ?? false).toBe(force);
  });

  it('needs a name that fits a label', () => {
    const faultsOf = (length) => ownerLabelFaults(declared('Kustomization', {}, 'v1', 'a'.repeat(length))).length;

    expect([63, 64].map(faultsOf)).toEqual([0, 1]);
  });
});

describe('a HelmRelease', () => {
  it('shortens the name of its release by a hash', () => {
    const nameOf = (length) => releaseNameOf(declared('HelmRelease', { releaseName: 'a'.repeat(length) }));

    expect(nameOf(53)).toBe('a'.repeat(53));
    expect(nameOf(54)).toBe(`${'a'.repeat(40)}-a3f01b693925`);
  });

  it('takes values only from a ConfigMap or a Secret', () => {
    const release = declared('HelmRelease', { valuesFrom: [{ kind: 'Configmap', name: 'a', optional: true }] });

    const findings = storeFaults(badValues, storeReferencesAt(release, 'spec', 'valuesFrom'), lookupsOf());

    expect(findings.map(({ field, isUncertain }) => [field.at(-1), isUncertain])).toEqual([['kind', undefined]]);
  });

  it.each([
    ['web', '', 'web-2.0.0.tgz'],
    ['web', '>=1.0.0, <2.0.0', 'web-1.10.0.tgz'],
    ['web', '3.0.0', undefined],
    ['api', '3.0.0', 'api'],
  ])('finds %s %j in a mirror', (name, range, expected) => {
    const files = ['web-1.2.0.tgz', 'web-1.10.0.tgz', 'web-2.0.0.tgz', 'web-ui-3.0.0.tgz', 'api/Chart.yaml'];

    expect(chartInMirror(treeOf(Object.fromEntries(files.map((file) => [file, '']))), name, range)).toBe(expected);
  });
});

describe('how strict Flux is', () => {
  const gate = (value) => `--feature-gates=Other=true,StrictPostBuildSubstitutions=${value}`;
  const controller = (version, ...args) => ({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'kustomize-controller' },
    spec: { template: { spec: { containers: [{ image: `flux/kustomize-controller:${version}`, args }] } } },
  });
  const instance = (version, patch = '') => ({
    apiVersion: 'fluxcd.controlplane.io/v1',
    kind: 'FluxInstance',
    spec: { distribution: { version }, kustomize: { patches: [{ patch }] } },
  });

  it.each([
    ['strict', controller('v1.10.0')],
    ['lax', controller('v1.9.0', gate(false))],
    ['bare names', controller('v1.5.1', gate(true))],
    ['strict', instance('2.9.x')],
    ['lax', instance('2.8.3')],
    ['bare names', instance('2.x', gate(true))],
    [undefined, instance('2.x')],
  ])('is %s', (expected, object) => {
    expect(strictnessOf(lookupsOf(object))).toBe(expected);
  });
});
