// Ports and IP addresses.

import { parseIp } from '../../../object/ip.js';
import { nameSyntax } from '../../../object/names.js';
import { show } from '../../../object/show.js';
import { each } from './collections.js';
import { required } from './presence.js';
import type { Check } from './site.js';
import { shape, when } from './structure.js';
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

/** An address as older fields take it, even with leading zeros. */
export const ipAddress: Check<string> = syntax((text) =>
  parseIp(text) ? undefined : 'is not an IP address, such as 10.0.0.1 or fd00::1',
);

export const namedIfSeveral: Check<{ name?: string }[]> = when(
  (ports) => ports.length > 1,
  each(shape({ name: required(undefined, 'where there are several ports, each needs a name') })),
);
