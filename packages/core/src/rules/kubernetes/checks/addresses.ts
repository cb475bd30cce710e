// Ports and IP addresses.

import { formatIp, isUnambiguousIp, parseIp } from '../../../object/ip.js';
import { nameSyntax } from '../../../object/names.js';
import { show } from '../../../object/show.js';
import { each } from './collections.js';
import { required } from './presence.js';
import type { Check } from './site.js';
import { all, ifFeature, shape, when } from './structure.js';
import { oneOf, syntax } from './texts.js';

export const portNumber: Check<number> = (port, site) => {
  if (port < 1 || port > 65_535) site.invalid(`the port is ${port}, but must be from 1 to 65535`);
};

export const portName: Check<string> = syntax(
  nameSyntax({
    maxLength: 15,
    stray: /[^a-z0-9-]/u,
    alphabet: 'lower-case letters, digits and "-"',
    misplaced: /^-|-$|--|^[^a-z]*$/,
    placement: 'have a letter, and no "-" at either end or twice in a row',
  }),
);

export const portNumberOrName: Check<number | string> = (port, site) => {
  if (typeof port === 'number') portNumber(port, site);
  else if (/^\d+$/.test(port)) site.invalid(`${show(port)} is read as a port's name; write ${port} without quotes`);
  else portName(port, site);
};

export const protocol: Check<string> = oneOf('TCP', 'UDP', 'SCTP');

/** An address in any spelling, even with leading zeros. */
export const lenientIp: Check<string> = syntax((text) =>
  parseIp(text) ? undefined : 'is not an IP address, such as 10.0.0.1 or fd00::1',
);

/** Passes over what is no address. */
export const unambiguousIp: Check<string> = ifFeature(
  'StrictIPCIDRValidation',
  syntax((text) => {
    const address = isUnambiguousIp(text) ? undefined : parseIp(text);
    return address && `is a spelling that programs read differently; write ${show(formatIp(address))}`;
  }),
);

/** An address as older fields take it. */
export const ipAddress: Check<string> = all(lenientIp, unambiguousIp);

export const namedIfSeveral: Check<{ name?: string }[]> = when(
  (ports) => ports.length > 1,
  each(shape({ name: required(undefined, 'where there are several ports, each needs a name') })),
);
