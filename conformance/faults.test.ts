// The small inputs whose right answers come from a real cluster, Flux's and Argo CD's source, Helm and Kustomize.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkRepository, repository } from '../apps/cli/test/gitops.js';
import { PATH } from '../apps/cli/test/renderers.js';
import { data } from './support.js';

describe.skipIf(!PATH)('the faults of delivery', () => {
  it.each([
    ['flux-substitute', []],
    ['flux-patches', []],
    [
      'flux-component',
      [
        'warning installer/namespace metadata.namespace app/cm.yaml:3',
        'error kubernetes/unknown-field spec.accessMode comp/pvc.yaml:5',
        'warning installer/namespace metadata.namespace comp/pvc.yaml:3',
      ],
    ],
    ['argo-application-values', []],
    [
      'kustomize-helm-charts',
      [
        'error kubernetes/unknown-field daat bad.yaml:4',
        'error kubernetes/format spec.containers[0].resources.limits[memory] kustomization.yaml:3',
      ],
    ],
    ['kustomize-helm-generator', []],
    [
      'packaged-chart',
      ['error kubernetes/ports spec.ports[0].port parcel-1.0.0.tgz/charts/cache/templates/service.yaml'],
    ],
    ['crd-and-instance-in-templates', ['warning installer/crd-order kind templates/locker.yaml:2']],
    [
      'hook-before-its-account',
      ['warning installer/hook-order spec.template.spec.serviceAccountName templates/migrate.yaml:10'],
    ],
  ])('%s', async (name, expected) => {
    const cwd = repository({});
    cpSync(data(`faults/${name}`), cwd, { recursive: true });

    expect((await checkRepository({}, ['.'], { cwd })).found).toEqual(expected);
  });
});

describe('the faults of admission', () => {
  const security = (path, line, containerLine, file = 'pod-security-restricted.yaml') => [
    `error admission/pod-security ${path}.securityContext.runAsNonRoot ${file}:${line}`,
    `error admission/pod-security ${path}.securityContext.seccompProfile.type ${file}:${line}`,
    `error admission/pod-security ${path}.containers[0].securityContext.allowPrivilegeEscalation ${file}:${containerLine}`,
    `error admission/pod-security ${path}.containers[0].securityContext.capabilities.drop ${file}:${containerLine}`,
  ];

  it.each([
    ['', 'pod-security-restricted.yaml', [...security('spec.template.spec', 21, 23), ...security('spec', 31, 33)]],
    [
      '',
      'limitrange-default-below-request.yaml',
      [
        'error admission/limit-range spec.containers[0].resources.requests[memory] limitrange-default-below-request.yaml:28',
      ],
    ],
    ['', 'statefulset-long-name.yaml', ['error admission/pod metadata.name statefulset-long-name.yaml:4']],
    ['policy-on-pods', 'app', ['error policy/no-latest spec.template app/d.yaml:9']],
    ['policy-reads-namespace-object', 'app', ['error policy/frozen-namespaces app/web.yaml:1']],
  ])('%s %s', async (folder, path, expected) => {
    const cwd = repository({});
    cpSync(data(`faults/${folder || path}`), folder ? cwd : join(cwd, path), { recursive: true });

    expect((await checkRepository({}, [path], { cwd })).found).toEqual(expected);
  });
});
