import { afterEach, expect, it, vi } from 'vitest';
import { Evaluator } from './evaluator.js';
import { policyRule } from './policy.js';

afterEach(() => vi.restoreAllMocks());

it.each([
  ['true', 1],
  ['false', 0],
])('at admission, a policy for a Namespace with scan=%s is evaluated %i times', (scan, count) => {
  const judge = vi.spyOn(Evaluator.prototype, 'judge');
  const on = { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['configmaps'] };
  const { across } = policyRule({
    name: 'costly',
    spec: {
      matchConstraints: { resourceRules: [on], namespaceSelector: { matchLabels: { scan: 'true' } } },
      validations: [{ expression: 'false' }],
    },
    bindings: [{ name: 'costly', spec: { validationActions: ['Deny'] } }],
    namespaces: new Map(),
  });
  const id = { group: '', kind: 'ConfigMap', namespace: 'shop', name: 'a' };
  const request = { operation: 'CREATE', resource: { group: '', version: 'v1', resource: 'configmaps' } };
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop', labels: { scan } } };

  const question = across.ask({ apiVersion: 'v1', kind: 'ConfigMap' }, { id, request, kubernetesVersion: '1.34' });

  expect(across.answer(question, { get: () => [{ fact: namespace }] })).toHaveLength(count);
  expect(judge).toHaveBeenCalledTimes(count);
});
