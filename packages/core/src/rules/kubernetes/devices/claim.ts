// ResourceClaim and ResourceClaimTemplate.

import { show } from '../../../object/show.js';
import type { resource } from '../../../release/types.js';
import {
  all,
  type Check,
  distinct,
  each,
  firstOf,
  immutable,
  maxItems,
  required,
  shape,
  templateMetadata,
  when,
} from '../checks/index.js';
import { configurations } from './configuration.js';
import { fullAttributeName } from './names.js';
import { MAX_REQUESTS, requests } from './requests.js';

const constraint: Check<resource.DeviceConstraint> = when(
  ({ matchAttribute, distinctAttribute }) => matchAttribute === undefined && distinctAttribute !== undefined,
  shape({ distinctAttribute: fullAttributeName }),
  shape({ matchAttribute: required(fullAttributeName) }),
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
  devices: shape({ requests, constraints: all(maxItems(32), each(constraint)), config: configurations }, references),
});

const metadata = templateMetadata(
  (field) => `${field} cannot be set, since a template takes only labels and annotations; remove it`,
);

export const claim: Check<resource.ResourceClaim> = shape({ spec: firstOf(immutable, spec) });

export const claimTemplate: Check<resource.ResourceClaimTemplate> = shape({
  spec: firstOf(immutable, shape({ metadata, spec })),
});
