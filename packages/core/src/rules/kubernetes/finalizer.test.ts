import { expect, it } from 'vitest';
import { configMap, faultsOf, widget, withoutUnknownKinds } from '../../../test/support.js';

const finalizers = [
  ...['resources', 'pre-delete', 'post-delete'].map((stage) => `${stage}-finalizer.argocd.argoproj.io`),
  'finalizers.fluxcd.io',
];

it('spares the finalizers of Argo CD and Flux on a custom resource, but not a misspelling of one', () => {
  const object = {
    ...widget({}),
    metadata: { name: 'one', finalizers: [...finalizers, 'resource-finalizer.argocd.argoproj.io'] },
  };

  expect(faultsOf(object, withoutUnknownKinds)).toEqual(['kubernetes/finalizer metadata.finalizers[4]']);
});

it('refuses them on a built-in kind, as the server does', () => {
  expect(faultsOf(configMap('one', { finalizers: finalizers.slice(-1) }))).toEqual([
    'kubernetes/metadata metadata.finalizers[0]',
  ]);
});
