// The small repositories whose right answers come from Flux's and Argo CD's source, Helm and Kustomize.
import { cpSync } from 'node:fs';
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
