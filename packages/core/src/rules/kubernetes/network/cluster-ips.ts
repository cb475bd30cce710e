// A Service's own addresses and their families. Which ranges and families there are is up to the cluster.
import { parseIp } from '../../../object/ip.js';
import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  hasClusterIp,
  hasNodePorts,
  IP_FAMILIES,
  isBareName,
  isHeadless,
} from '../../../schema/built-in/defaults/service-traits.js';
import {
  all,
  type Check,
  distinct,
  each,
  firstOf,
  forbidden,
  immutable,
  lenientIp,
  oneOf,
  type Site,
  shape,
  unambiguousIp,
  unlessStored,
  when,
} from '../checks/index.js';
import { subjects } from '../subjects.js';
import { ipSpelling } from './ip-fields.js';

type Spec = core.ServiceSpec;

const LISTS = ['clusterIPs', 'ipFamilies'] as const;

const families: Check<Spec> = shape({
  ipFamilies: all(each(oneOf(...IP_FAMILIES)), distinct),
  ipFamilyPolicy: oneOf('SingleStack', 'PreferDualStack', 'RequireDualStack'),
});

const listStartsWithClusterIp: Check<Spec> = ({ clusterIP, clusterIPs }, site) => {
  const first = clusterIPs?.[0];
  if (first === clusterIP) return;
  const other = clusterIP === undefined ? 'clusterIP is not set' : `clusterIP is ${show(clusterIP)}`;
  site.at('clusterIPs').invalid(`the list starts with ${show(first)}, but ${other}; they must be the same`);
};

const headless: Check<Spec> = (spec, site) => {
  if (spec.clusterIPs?.length !== 1) site.at('clusterIPs').invalid('"None" must be the only entry; remove the others');
  else if (hasNodePorts(spec))
    siteOfAddress(spec, site, 0).invalid(
      `a Service of type ${show(spec.type)} cannot be headless; give it an address in place of "None", or the type "ClusterIP"`,
    );
};

const oneAddressPerFamily: Check<Spec> = (spec, site) => {
  const seen = new Set<string>();
  for (const [index, address] of spec.clusterIPs?.entries() ?? []) {
    const family = `IPv${parseIp(address)?.family}`;
    const asked = spec.ipFamilies?.[index] ?? family;
    const here = siteOfAddress(spec, site, index);
    if (seen.has(family)) here.invalid(`${show(address)} is a second ${family} address; keep one of each family`);
    else if (asked !== family)
      here.invalid(`${show(address)} is an ${family} address, but ipFamilies[${index}] is ${show(asked)}`);
    seen.add(family);
  }
};

const singleStack: Check<Spec> = (spec, site) => {
  const list = LISTS.find((field) => spec[field]?.length === 2);
  if (list)
    site
      .at('ipFamilyPolicy')
      .invalid(
        `${list} has two entries, so the policy must be "PreferDualStack" or "RequireDualStack", not "SingleStack"`,
      );
};

const keepsSecondFamily: Check<Spec> = (spec, site, old) => {
  const list = old && LISTS.find((field) => spec[field]?.length === 1 && hadTwo(old, field));
  if (list)
    site
      .at('ipFamilyPolicy')
      .invalid(`the existing Service has two ${list}; to keep only one, set the policy to "SingleStack"`);
};

const keepsAddresses: Check<Spec> = (spec, site, old) => {
  if (!old || !hasClusterIp(old)) return;
  if (spec.clusterIP && !old.clusterIP) {
    const message = `the existing Service was allocated an address, which cannot change to ${show(spec.clusterIP)}; remove this, or delete the Service and create it anew`;
    siteOfAddress(spec, site, 0).about(subjects.immutable).invalid(message);
  }
  for (const [index, address] of spec.clusterIPs?.entries() ?? []) {
    const stored = old.clusterIPs?.[index];
    if (stored) immutable(address, siteOfAddress(spec, site, index), stored);
  }
};

const keepsPrimaryFamily: Check<Spec> = (spec, site, old) => {
  const [family, stored] = [spec.ipFamilies?.[0], old?.ipFamilies?.[0]];
  if (family && stored && !isHeadless(spec)) immutable(family, site.at('ipFamilies', 0), stored);
};

const clusterIp: Check<string> = all(
  lenientIp,
  unlessStored(({ spec }: core.Service) => spec.clusterIPs ?? [], unambiguousIp),
);

export const clusterIps: Check<Spec> = firstOf(
  all(families, eachAddress(clusterIp)),
  listStartsWithClusterIp,
  when(isHeadless, headless, oneAddressPerFamily),
  when((spec) => spec.ipFamilyPolicy === 'SingleStack', singleStack, keepsSecondFamily),
  keepsAddresses,
  keepsPrimaryFamily,
  eachAddress(ipSpelling),
);

const notForExternalName = forbidden('when the type is "ExternalName"');

export const noClusterIps: Check<Spec> = shape(
  { ipFamilies: notForExternalName, ipFamilyPolicy: notForExternalName },
  (spec, site) => notForExternalName(spec.clusterIPs ?? spec.clusterIP, siteOfAddress(spec, site, 0)),
);

function eachAddress(check: Check<string>): Check<Spec> {
  return (spec, site) => {
    for (const [index, address] of spec.clusterIPs?.entries() ?? [])
      if (index > 0 || address !== 'None') check(address, siteOfAddress(spec, site, index));
  };
}

/** A manifest mostly has just `clusterIP`, from which the server makes the list. */
function siteOfAddress({ clusterIP, clusterIPs }: Spec, site: Site, index: number): Site {
  const stored = site.at('clusterIPs', index);
  return clusterIPs?.length === 1 && clusterIPs[0] === clusterIP ? site.at('clusterIP').storedAs(stored) : stored;
}

/** A manifest may name fewer families than every cluster would have given it. */
function hadTwo(old: Spec, field: (typeof LISTS)[number]): boolean {
  if (old[field]?.length === 2) return true;
  if (field === 'clusterIPs') return false;
  const prefersTwo = old.ipFamilyPolicy === 'PreferDualStack' && isBareName(old) && !old.ipFamilies?.length;
  return prefersTwo || old.ipFamilyPolicy === 'RequireDualStack';
}
