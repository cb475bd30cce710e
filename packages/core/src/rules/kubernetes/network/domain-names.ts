import { dnsSubdomainProblem, type NameCheck } from '../../../object/names.js';
import { type Check, syntax } from '../checks/index.js';

/** Stricter than a DNS subdomain: it has two parts or more, and each is short. */
export const domainProblem: NameCheck = (name) => {
  const problem = dnsSubdomainProblem(name);
  if (problem) return problem;
  const parts = name.split('.');
  if (parts.length < 2) return 'must have a "." in it, as in example.com';
  return parts.some((part) => part.length > 63) ? 'must have at most 63 characters between dots' : undefined;
};

export const domainName: Check<string> = syntax((name) => domainProblem(withoutRootDot(name)));

export const subdomainWithOptionalDot: Check<string> = syntax((name) => dnsSubdomainProblem(withoutRootDot(name)));

export const hostOrWildcard: Check<string> = syntax((host) => {
  const concrete = host.startsWith('*.') ? `a${host.slice(1)}` : host;
  if (concrete.includes('*')) return 'may have "*" only as the whole of its first part, as in *.example.com';
  return dnsSubdomainProblem(concrete);
});

function withoutRootDot(name: string): string {
  return name.length > 1 && name.endsWith('.') ? name.slice(0, -1) : name;
}
