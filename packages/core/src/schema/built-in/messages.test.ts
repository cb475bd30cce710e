import { describe, expect, it } from 'vitest';
import { faultsOf, findingsOf, pod } from '../../../test/support.js';

const bare = (apiVersion, kind) => ({ apiVersion, kind, metadata: { name: 'a' } });

describe('advice on built-in kinds', () => {
  it.each([
    ['a misspelt field', pod({ imagePulPolicy: 'Always' }), 'did you mean "imagePullPolicy"?'],
    ['a field indented too far', pod({ volumes: [] }), 'one level up'],
    ['a field not indented enough', pod({ limits: {} }), 'inside "resources"'],
    ['a number for a string', pod({ args: [8080] }), 'put it in quotes'],
    ['a string for a number', pod({ ports: [{ containerPort: '80' }] }), 'remove the quotes'],
    ['a map for a list', pod({ env: { A: 'b' } }), 'start each item with "- "'],
    ['a unit in bytes', pod({ resources: { limits: { memory: '1GiB' } } }), 'did you mean "1Gi"?'],
    ['a removed version', bare('extensions/v1beta1', 'Ingress'), 'use "networking.k8s.io/v1"'],
    ['a missing group', bare('v1', 'Deployment'), 'use "apps/v1"'],
    ['a removed kind', bare('policy/v1beta1', 'PodSecurityPolicy'), 'Pod Security Admission'],
    ['a misspelt kind', bare('apps/v1', 'Deploymnet'), 'did you mean "Deployment"?'],
    ['a misspelt group', bare('networking.k8.io/v1', 'Ingress'), 'did you mean "networking.k8s.io/v1"?'],
  ])('mends %s', (_, object, advice) => {
    expect(findingsOf(object)).toMatchObject([{ message: expect.stringContaining(advice) }]);
  });

  it.each([
    ['Service', 'spec:\n  ports: [{ port: 80 }]\n  clusterIP: none\n', 'spec.clusterIPs[0]'],
    ['Secret', 'stringData:\n  fine: a\n  not fine: a\n', 'data[not fine]'],
  ])("names a %s's field as the server does, and points where it was written", (kind, rest, field) => {
    expect(findingsOf(`apiVersion: v1\nkind: ${kind}\nmetadata: { name: a }\n${rest}`)).toMatchObject([
      { field, line: 6 },
    ]);
  });

  it.each([
    ['1.29', pod({}, { resources: {} }), 'it came in 1.32'],
    ['1.29', bare('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy'), 'from 1.30 on'],
    ['1.32', bare('flowcontrol.apiserver.k8s.io/v1beta3', 'FlowSchema'), 'use "flowcontrol.apiserver.k8s.io/v1"'],
  ])('on %s tells which version has it', (kubernetesVersion, object, advice) => {
    expect(findingsOf(object, { kubernetesVersion })).toMatchObject([{ message: expect.stringContaining(advice) }]);
    const serving = { kubernetesVersion: kubernetesVersion === '1.29' ? '1.34' : '1.31' };
    expect(faultsOf(object, serving).join()).not.toMatch(/unknown-field|api-version/);
  });
});
