import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check } from 'keelguard';
import rules from './rules.mjs';

const ingress = (name, host) => ({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'Ingress',
  metadata: { name },
  spec: { rules: [{ host }] },
});
const faultsOf = (object, existing) =>
  check(object, { rules, existing }).objects[0].findings.map(({ rule, field }) => `${rule} ${field}`);

test('accepts a free host of ours', () => {
  assert.deepEqual(faultsOf(ingress('a', 'shop.example.com'), ingress('b', 'example.com')), []);
});

test('refuses a host that only ends like ours', () => {
  assert.deepEqual(faultsOf(ingress('a', 'my-example.com')), ['team/own-domain spec.rules[0].host']);
});

test('refuses a host that is taken', () => {
  assert.deepEqual(faultsOf(ingress('a', 'example.com'), ingress('b', 'example.com')), [
    'team/one-ingress-per-host spec.rules[0].host',
  ]);
});

test('leaves a broken Ingress to the schema', () => {
  assert.deepEqual(faultsOf({ ...ingress('a'), spec: { rules: 'all' } }), ['kubernetes/type spec.rules']);
});
