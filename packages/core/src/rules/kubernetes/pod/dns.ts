import { nameSyntax } from '../../../object/names.js';
import type { core } from '../../../release/types.js';
import {
  all,
  type Check,
  dnsSubdomain,
  each,
  firstOf,
  forbidden,
  ifFeature,
  ipAddress,
  maxItems,
  maxLength,
  required,
  shape,
  syntax,
  when,
} from '../checks/index.js';
import { needsGate } from '../needs-gate.js';
import { ipSpelling } from '../network/ip-fields.js';
import { whileOff } from './while-off.js';

const MAX_SEARCH_LINE = 2048;

const address: Check<string> = all(ipAddress, ifFeature('warnsOfAllIpSpellings', ipSpelling));

const withUnderscores = syntax(
  nameSyntax({
    maxLength: 253,
    stray: /[^a-z0-9_.-]/u,
    alphabet: 'lower-case letters, digits, "-", "_" and "."',
    misplaced: /(?:^|\.)_?(?:[.-]|$)|(?:^|\.)__|[_-](?:\.|$)/,
    placement: 'have parts that start with a letter or digit, after one "_" at most, and end with one',
  }),
);

const underOlderRule: Check<string> = (domain, site) => {
  if (domain !== '.') dnsSubdomain(domain.replace(/\.$/, ''), site);
  else site.invalid(`"." as a search domain ${needsGate('RelaxedDNSSearchValidation', site.release)}`);
};

const searchDomain: Check<string> = firstOf(whileOff('RelaxedDNSSearchValidation', underOlderRule), (domain, site) => {
  if (domain !== '.') withUnderscores(domain.replace(/\.$/, ''), site);
});

const fitOnOneLine: Check<string[]> = (domains, site) => {
  const length = Buffer.byteLength(domains.join(' '));
  if (length > MAX_SEARCH_LINE)
    site.invalid(
      `with a space between them the domains have ${length} characters, but at most ${MAX_SEARCH_LINE} are allowed`,
    );
};

export const dnsConfig: Check<core.PodDNSConfig> = shape({
  nameservers: all(maxItems(3), each(address)),
  searches: all(maxItems(32), fitOnOneLine, each(searchDomain)),
  options: each(shape({ name: required() })),
});

const NAME_A_SERVER = 'with "dnsPolicy: None" the pod must name a DNS server of its own';

export const hasNameserver: Check<core.PodSpec> = when(
  (spec) => spec.dnsPolicy === 'None',
  shape({ dnsConfig: required(shape({ nameservers: required(undefined, NAME_A_SERVER) }), NAME_A_SERVER) }),
);

export const hostAliases: Check<core.HostAlias[]> = each(
  shape({ ip: required(address), hostnames: each(dnsSubdomain) }),
);

export const hostnameOverride: Check<core.PodSpec> = when(
  (spec) => spec.hostnameOverride !== undefined,
  shape(
    { hostnameOverride: firstOf(maxLength(64), dnsSubdomain) },
    when((spec) => spec.hostNetwork, shape({ hostnameOverride: forbidden('with "hostNetwork: true"') })),
    when((spec) => spec.setHostnameAsFQDN, shape({ hostnameOverride: forbidden('with "setHostnameAsFQDN: true"') })),
  ),
);
