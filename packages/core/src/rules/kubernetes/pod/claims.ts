// A pod's claims on devices, and its containers' use of them.

import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  all,
  type Check,
  dnsLabel,
  dnsSubdomain,
  each,
  exactlyOneOf,
  ifFeature,
  required,
  type Site,
  shape,
  uniqueBy,
} from '../checks/index.js';
import { eachContainer } from './each-container.js';
import { describeAbsent } from './unknown-name.js';

const source: Check<core.ClaimSource> = shape(
  { resourceClaimName: dnsSubdomain, resourceClaimTemplateName: dnsSubdomain },
  exactlyOneOf('resourceClaimName', 'resourceClaimTemplateName'),
);

export const resourceClaims: Check<core.PodResourceClaim[]> = all(
  each(
    shape({ name: required(dnsLabel) }),
    ifFeature('flattensClaimSources', source, shape({ source: required(source) })),
  ),
  uniqueBy('name'),
);

const use: Check<core.ResourceClaim> = shape({ name: required(), request: dnsLabel });

function checkUses(uses: core.ResourceClaim[], declared: ReadonlySet<string>, listSite: Site): void {
  const requestsByClaim = new Map<string, Set<string | undefined>>();
  for (const [index, entry] of uses.entries()) {
    const site = listSite.at(index);
    use(entry, site);
    const { name, request } = entry;
    if (!name) continue;
    const earlier = requestsByClaim.get(name);
    if (!declared.has(name)) site.at('name').notFound(describeAbsent('resource claim', name, declared));
    // With no request, the whole claim is meant.
    else if (earlier && (!request || earlier.has(undefined) || earlier.has(request)))
      site.duplicate(`an earlier entry already uses this part of the claim ${show(name)}; remove one of them`);
    requestsByClaim.set(name, (earlier ?? new Set<string | undefined>()).add(request));
  }
}

export const claimUses: Check<core.PodSpec> = (spec, podSite) => {
  let declared: Set<string> | undefined;
  eachContainer(spec, podSite, ({ resources: { claims } }, site) => {
    if (!claims) return;
    declared ??= new Set(spec.resourceClaims?.map(({ name = '' }) => name));
    checkUses(claims, declared, site.at('resources', 'claims'));
  });
};
