// The kinds that have only a rule or two.
import type { coordination, core, storagemigration } from '../../../release/types.js';
import {
  type Check,
  deprecatedAnnotation,
  dnsSubdomain,
  firstOf,
  forbidden,
  ifFeature,
  immutable,
  letterLabel,
  nonNegative,
  oneOf,
  positive,
  qualifiedName,
  required,
  shape,
  unlessEmpty,
  when,
} from '../checks/index.js';

const MOUNTABLE_SECRETS = 'kubernetes.io/enforce-mountable-secrets';

export const serviceAccount: Check<core.ServiceAccount> = when(
  (_account, _site, old) => old?.metadata.annotations?.[MOUNTABLE_SECRETS] === undefined,
  ifFeature(
    'warnsOfMountableSecrets',
    deprecatedAnnotation(MOUNTABLE_SECRETS, 'keep Secrets apart by namespace instead'),
  ),
);

export const lease: Check<coordination.Lease> = shape({
  spec: shape(
    {
      leaseDurationSeconds: positive,
      leaseTransitions: nonNegative,
      strategy: when((name) => name.includes('/'), qualifiedName, oneOf('OldestEmulationVersion')),
    },
    when(({ strategy }) => !strategy, shape({ preferredHolder: unlessEmpty(forbidden('without a strategy')) })),
  ),
});

export const storageVersionMigration: Check<storagemigration.StorageVersionMigration> = shape({
  spec: firstOf(shape({ resource: shape({ resource: required(letterLabel), group: dnsSubdomain }) }), immutable),
});

export const binding: Check<core.Binding> = shape({
  metadata: shape({ name: required(dnsSubdomain, 'give the name of the pod to bind') }),
  target: shape({ kind: oneOf('Node'), name: required(ifFeature('validatesBindingTargets', dnsSubdomain)) }),
});
