import { describe, expect, it } from 'vitest';
import { findingsOf, override, withoutUnknownKinds } from '../../../test/support.js';

const NAMESPACE = { group: '', version: 'v1', kind: 'Namespace', name: 'shop' };
const ALONE = { ...NAMESPACE, selectionScope: 'NamespaceOnly' };
const SPELT_OUT = { ...NAMESPACE, selectionScope: 'NamespaceWithResources' };

function selecting(name, ...clusterResourceSelectors) {
  const { apiVersion, spec } = override(name, []);
  const kind = 'ClusterResourceOverride';
  return { apiVersion, kind, metadata: { name }, spec: { clusterResourceSelectors, policy: spec.policy } };
}

function atVersion(version, name, namespace) {
  const object = override(name, ['web'], namespace);
  object.spec.resourceSelectors[0].version = version;
  return object;
}

const findingsBeside = (object, existing) => findingsOf(object, { ...withoutUnknownKinds, existing });

describe('one resource that is selected twice', () => {
  it.each([
    {
      behaviour: 'is a warning under two scopes of two overrides',
      object: selecting('a', ALONE),
      existing: [selecting('b', NAMESPACE)],
      expected: ['warning fleet/same-resource 0'],
    },
    {
      behaviour: 'is a warning under two versions in one override',
      object: selecting('a', NAMESPACE, { ...NAMESPACE, version: 'v2' }),
      expected: ['warning fleet/same-resource 1'],
    },
    {
      behaviour: 'is an error in one override if the default scope is spelt out',
      object: selecting('a', NAMESPACE, SPELT_OUT),
      expected: ['error fleet/duplicate-selector 1'],
    },
    {
      behaviour: 'is an error in two overrides if the default scope is spelt out',
      object: selecting('a', SPELT_OUT),
      existing: [selecting('b', NAMESPACE)],
      expected: ['error fleet/one-override-per-resource 0'],
    },
    {
      behaviour: 'is an error alone where it repeats a second spelling',
      object: selecting('a', NAMESPACE, ALONE, ALONE),
      expected: ['error fleet/duplicate-selector 2', 'warning fleet/same-resource 1'],
    },
    {
      behaviour: 'is fine in an update that changes the version',
      object: atVersion('v1', 'a'),
      existing: [atVersion('v1beta2', 'a')],
      expected: [],
    },
    {
      behaviour: 'is fine in two namespaces',
      object: atVersion('v1', 'a'),
      existing: [atVersion('v1beta2', 'b', 'lab')],
      expected: [],
    },
  ])('$behaviour', ({ object, existing, expected }) => {
    const found = findingsBeside(object, existing);

    expect(found.map(({ severity, rule, field }) => `${severity} ${rule} ${field.at(-2)}`)).toEqual(expected);
  });

  it('names each other spelling, and leaves an equal one to the error', () => {
    const existing = [atVersion('v1beta2', 'd'), atVersion('v1', 'c'), atVersion('v1beta1', 'b')];

    expect(findingsBeside(atVersion('v1', 'a'), existing).map(({ message }) => message)).toEqual([
      expect.stringMatching(/is also claimed by ResourceOverride shop\/c \([^)]*\)$/),
      'Deployment.apps "web" is selected here as v1, but by ResourceOverride shop/b as v1beta1 and by ResourceOverride shop/d as v1beta2',
    ]);
  });
});
