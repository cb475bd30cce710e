// The names of drivers, pools and attributes.
import { dnsSubdomainProblem, type NameCheck, nameSyntax, partProblem } from '../../../object/names.js';
import { type Check, firstOf, maxLength, syntax } from '../checks/index.js';

const driverProblem: NameCheck = (name) => {
  const length = Buffer.byteLength(name);
  return length > 63 ? `has ${length} bytes, but at most 63 are allowed` : dnsSubdomainProblem(name.toLowerCase());
};

const identifierProblem: NameCheck = nameSyntax({
  maxLength: 32,
  stray: /\W/u,
  alphabet: 'letters, digits and "_"',
  misplaced: /^\d/,
  placement: 'not start with a digit',
});

const attributeProblem: NameCheck = (name) => {
  const [domain = '', identifier, ...more] = name.split('/');
  if (identifier === undefined) return identifierProblem(name);
  // The server does not look into a name with several slashes.
  if (more.length > 0) return undefined;
  return partProblem('domain', domain, driverProblem) ?? partProblem('identifier', identifier, identifierProblem);
};

export const driverName: Check<string> = syntax(driverProblem);

export const poolName: Check<string> = firstOf(
  maxLength(253),
  syntax((name) =>
    name
      .split('/')
      .map((part) => partProblem('part', part, dnsSubdomainProblem))
      .find(Boolean),
  ),
);

/** The name of an attribute or a capacity. */
export const attributeName: Check<string> = syntax(attributeProblem);

export const fullAttributeName: Check<string> = syntax((name) =>
  name.includes('/') ? attributeProblem(name) : 'needs a domain, as in "gpu.example.com/model"',
);

/** The server's generated rules take no capitals in the domain. */
export const declaredAttributeName: Check<string> = firstOf(
  fullAttributeName,
  syntax((name) => {
    const [domain = '', ...rest] = name.split('/');
    return rest.length === 1 ? partProblem('domain', domain, dnsSubdomainProblem) : undefined;
  }),
);
