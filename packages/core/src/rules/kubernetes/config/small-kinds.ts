// The kinds that have only a rule or two.
import type { coordination, core } from '../../../release/types.js';
import {
  type Check,
  deprecatedAnnotation,
  dnsSubdomain,
  ifFeature,
  nonNegative,
  oneOf,
  positive,
  required,
  shape,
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
  spec: shape({ leaseDurationSeconds: positive, leaseTransitions: nonNegative }),
});

export const binding: Check<core.Binding> = shape({
  metadata: shape({ name: required(dnsSubdomain, 'give the name of the pod to bind') }),
  target: shape({ kind: oneOf('Node'), name: required() }),
});
