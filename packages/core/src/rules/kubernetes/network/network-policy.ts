import { isInRange, parseRange } from '../../../object/ip.js';
import { show } from '../../../object/show.js';
import type { networking } from '../../../release/types.js';
import {
  about,
  all,
  atLeastOneOf,
  atMostOneOf,
  type Check,
  each,
  firstOf,
  ifFeature,
  maxItems,
  oneOf,
  portNumber,
  portNumberOrName,
  protocol,
  ratchetedLabelSelector,
  required,
  shape,
  unlessStored,
} from '../checks/index.js';
import { subjects } from '../subjects.js';
import { cidrSpelling, lenientCidr, unambiguousCidr } from './ip-fields.js';

const portRange: Check<networking.NetworkPolicyPort> = ({ port, endPort }, site) => {
  if (endPort === undefined) return;
  const here = site.at('endPort');
  if (typeof port !== 'number')
    here.invalid('a range needs a number in "port" to start from; set that, or remove this');
  else if (endPort < port) here.invalid(`the range ends at ${endPort}, before it starts at ${port}`);
  else portNumber(endPort, here);
};

const ports: Check<networking.NetworkPolicyPort[]> = about(
  subjects.ports,
  each(shape({ protocol, port: portNumberOrName }, portRange)),
);

const exceptionsAreInside: Check<networking.IPBlock> = ({ cidr: outer = '', except = [] }, site) => {
  const range = except.length > 0 && parseRange(outer);
  if (!range) return;
  for (const [index, inner] of except.entries()) {
    const exception = parseRange(inner);
    if (exception && !(isInRange(exception.first, range) && prefixLengthOf(inner) > prefixLengthOf(outer)))
      site.at('except', index).invalid(`${show(inner)} must be a smaller range inside ${show(outer)}`);
  }
};

function rangesOf({ spec: { ingress = [], egress = [] } }: networking.NetworkPolicy): string[] {
  const peers = [...ingress.flatMap(({ from = [] }) => from), ...egress.flatMap(({ to = [] }) => to)];
  return peers.flatMap(({ ipBlock: { cidr = [], except = [] } = {} }) => except.concat(cidr));
}

const range: Check<string> = firstOf(
  lenientCidr,
  unlessStored(rangesOf, unambiguousCidr),
  ifFeature('warnsOfAllIpSpellings', cidrSpelling),
);

const peer: Check<networking.NetworkPolicyPeer> = shape(
  {
    podSelector: ratchetedLabelSelector,
    namespaceSelector: ratchetedLabelSelector,
    ipBlock: shape({ cidr: required(range), except: each(range) }, exceptionsAreInside),
  },
  atLeastOneOf('podSelector', 'namespaceSelector', 'ipBlock'),
  firstOf(atMostOneOf('podSelector', 'ipBlock'), atMostOneOf('namespaceSelector', 'ipBlock')),
);

const spec: Check<networking.NetworkPolicySpec> = shape({
  podSelector: ratchetedLabelSelector,
  ingress: each(shape({ ports, from: each(peer) })),
  egress: each(shape({ ports, to: each(peer) })),
  policyTypes: all(maxItems(2), each(oneOf('Ingress', 'Egress'))),
});

export const networkPolicy: Check<networking.NetworkPolicy> = shape({ spec });

/** As written, which is how the server compares an IPv4 range in IPv6 form with a plain one. */
function prefixLengthOf(text: string): number {
  return Number(text.slice(text.indexOf('/') + 1));
}
