// ResourceClaim and ResourceClaimTemplate.

import { show } from '../../../object/show.js';
import type { resource } from '../../../release/types.js';
import {
  all,
  byField,
  type Check,
  distinct,
  dnsLabel,
  dnsSubdomain,
  each,
  exactlyOneOf,
  firstOf,
  forbidden,
  immutable,
  maxItems,
  onCreate,
  oneOf,
  positive,
  required,
  shape,
  templateMetadata,
  uniqueBy,
  when,
  where,
} from '../checks/index.js';
import { configurations } from './configuration.js';
import { derivedAttributes } from './derived-attributes.js';
import { declaredAttributeName, fullAttributeName } from './names.js';
import { selectors } from './selectors.js';
import { toleration } from './taints.js';

const MAX_REQUESTS = 32;

const demand: Check<resource.ExactDeviceRequest> = shape(
  {
    deviceClassName: required(dnsSubdomain),
    selectors,
    allocationMode: oneOf('ExactCount', 'All'),
    tolerations: each(toleration),
  },
  byField('allocationMode', {
    ExactCount: shape({ count: positive }),
    All: shape({ count: forbidden('when allocationMode is "All"') }),
  }),
);

const alternatives: Check<resource.DeviceSubRequest[]> = all(
  maxItems(8),
  uniqueBy('name'),
  each(shape({ name: required(dnsLabel) }), demand),
);

const request: Check<resource.DeviceRequest> = shape(
  { name: required(dnsLabel), exactly: demand, firstAvailable: alternatives },
  exactlyOneOf('exactly', 'firstAvailable'),
);

const requests: Check<resource.DeviceRequest[]> = all(maxItems(MAX_REQUESTS), uniqueBy('name'), each(request));

const comparedAttribute: Check<resource.DeviceConstraint> = when(
  ({ matchAttribute, distinctAttribute }) => matchAttribute === undefined && distinctAttribute !== undefined,
  shape({ distinctAttribute: fullAttributeName }),
  shape({ matchAttribute: required(fullAttributeName) }),
);

/** The generated rules look at both fields, where the others pass over a distinctAttribute beside a matchAttribute. */
const constraint: Check<resource.DeviceConstraint> = firstOf(
  comparedAttribute,
  where(
    ({ release, isUpdate }) =>
      !isUpdate && release.has('validatesDevicesDeclaratively') && release.has('DeclarativeValidationBeta'),
    shape({ matchAttribute: declaredAttributeName, distinctAttribute: declaredAttributeName }),
  ),
);

const references: Check<resource.DeviceClaim> = (claim, site) => {
  const names = new Set(
    claim.requests?.flatMap(({ name, firstAvailable = [] }) => [
      name,
      ...firstAvailable.map((alternative) => `${name}/${alternative.name}`),
    ]),
  );
  const known: Check<string> = (name, here) => {
    if (!names.has(name))
      here.invalid(`the claim has no request ${show(name)}; name one of its own, as "request" or "request/subrequest"`);
  };
  const referrers = each<{ requests?: string[] }>(
    shape({ requests: all(maxItems(MAX_REQUESTS), distinct, each(known)) }),
  );
  shape<resource.DeviceClaim>({ constraints: referrers, config: referrers })(claim, site);
};

const spec: Check<resource.ResourceClaimSpec> = shape({
  devices: shape(
    { requests, constraints: all(maxItems(32), each(constraint)), config: configurations },
    references,
    derivedAttributes,
  ),
});

const metadata = templateMetadata(
  (field) => `${field} cannot be set, since a template takes only labels and annotations; remove it`,
);

export const claim: Check<resource.ResourceClaim> = shape({ spec: all(immutable, onCreate(spec)) });

export const claimTemplate: Check<resource.ResourceClaimTemplate> = shape({
  spec: firstOf(immutable, shape({ metadata, spec })),
});
