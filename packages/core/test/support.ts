import { readFileSync } from 'node:fs';
import { defineRule } from '../src/object/rule.js';
import { check } from '../src/workflows/check/check-text.js';

export const fixtureUrl = (name) => new URL(`fixtures/${name}`, import.meta.url);
export const fixture = (name) => JSON.parse(readFileSync(fixtureUrl(name), 'utf8'));

export const findingsOf = (manifests, options = {}) =>
  check(manifests, options).objects.flatMap(({ findings }) => findings);

/** `RULE FIELD` of every finding, so that an extra one fails a test too. */
export const faultsOf = (manifests, options = {}) =>
  findingsOf(manifests, options).map(({ rule, field }) => `${rule} ${field}`.trim());

export const refuses = (manifests, options = {}) => check(manifests, options).summary.errors > 0;

export const testRule = (parts) => defineRule({ severity: 'error', description: '', remedy: '', ...parts });

/** The objects as rules get them. */
export function objectsSeen(manifests, options = {}) {
  const seen = [];
  const spy = testRule({
    id: 'test/spy',
    checks: [{ group: '*', kind: '*' }],
    check(object) {
      seen.push(object);
      return [];
    },
  });
  check(manifests, { ...options, rules: [spy] });
  return seen;
}

export const configMap = (name, metadata = {}, rest = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, ...metadata },
  ...rest,
});

export const configMapText = (name, rest = '') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`;

export const pod = (container = {}, spec = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'web' },
  spec: { containers: [{ name: 'web', image: 'nginx', ...container }], ...spec },
});

export function crd(spec, { kind = 'Widget', version = {}, scope = 'Namespaced' } = {}) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.example.com` },
    spec: {
      group: 'example.com',
      scope,
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true, schema, ...version }],
    },
  };
}

export const widget = (spec, kind = 'Widget') => ({
  apiVersion: 'example.com/v1',
  kind,
  metadata: { name: 'one' },
  spec,
});

export function override(name, targets, namespace = 'shop') {
  return {
    apiVersion: 'placement.kubernetes-fleet.io/v1',
    kind: 'ResourceOverride',
    metadata: { name, namespace },
    spec: {
      resourceSelectors: targets.map((target) => ({ group: 'apps', version: 'v1', kind: 'Deployment', name: target })),
      policy: { overrideRules: [{ overrideType: 'Delete' }] },
    },
  };
}

export const withoutUnknownKinds = { config: { rules: { 'kubernetes/unknown-kind': 'ignore' } } };
