// Names and amounts of resources, wherever they stand.

import { keyProblem } from '../../../object/label-syntax.js';
import type { NameCheck } from '../../../object/names.js';
import { isQuantity, NANOS_PER_UNIT, nanosOf } from '../../../object/quantity.js';
import { show } from '../../../object/show.js';
import { didYouMean } from '../../../object/suggest.js';
import { isHugePages } from '../../../schema/built-in/defaults/pod-resources.js';
import { type Check, nonNegativeQuantity, ratcheted, type Site, syntax } from '../checks/index.js';

const HUGE_PAGES = 'hugepages-';
const OF_CONTAINERS = ['cpu', 'memory', 'ephemeral-storage'];
const OBJECT_COUNTS = [
  'pods',
  'resourcequotas',
  'services',
  'services.nodeports',
  'services.loadbalancers',
  'replicationcontrollers',
  'secrets',
  'configmaps',
  'persistentvolumeclaims',
];
const OF_QUOTAS = [
  ...OF_CONTAINERS.flatMap((name) => [name, `requests.${name}`, `limits.${name}`]),
  'requests.storage',
  ...OBJECT_COUNTS,
];

export function isNative(name: string): boolean {
  return !name.includes('/') || name.includes('kubernetes.io/');
}

/** A quota must be able to name an extended resource, with "requests." in front. */
export function isExtended(name: string): boolean {
  return !isNative(name) && !name.startsWith('requests.') && !keyProblem(`requests.${name}`);
}

/** Whether a request may be less than its limit. */
export function canOvercommit(name: string): boolean {
  return isNative(name) && !isHugePages(name);
}

function standardOrQualified(standard: string[], prefixes: string[], examples: string): NameCheck {
  return (name) => {
    if (standard.includes(name)) return undefined;
    if (name.includes('/') || prefixes.some((prefix) => name.startsWith(prefix))) return keyProblem(name);
    return `is not a resource here; use ${examples}, or a name with a domain such as example.com/gpu${didYouMean(name, standard)}`;
  };
}

const QUOTA_PREFIXES = [HUGE_PAGES, `requests.${HUGE_PAGES}`];

export const resourceName: Check<string> = syntax(
  standardOrQualified([...OF_QUOTAS, 'storage'], QUOTA_PREFIXES, 'a standard one such as cpu or storage'),
);

export const quotaResourceName: Check<string> = syntax(
  standardOrQualified(OF_QUOTAS, QUOTA_PREFIXES, 'a standard one such as requests.cpu or pods'),
);

const containerNameProblem = standardOrQualified(
  OF_CONTAINERS,
  [HUGE_PAGES],
  'cpu, memory, ephemeral-storage, hugepages-SIZE',
);

export const containerResourceName: Check<string> = syntax((name) => {
  const problem = containerNameProblem(name);
  if (problem || isNative(name) || isExtended(name)) return problem;
  return 'cannot be an extended resource: its domain must not start with "requests." or have over 244 characters';
});

export function warnOfPartialBytes(amount: string, site: Site): void {
  if (isWhole(amount)) return;
  const advice = amount.endsWith('m') ? '"m" means thousandths, so write "Mi" for mebibytes' : 'round it';
  site.dubious(`${amount} is not a whole number of bytes; ${advice}`);
}

function isWhole(amount: string): boolean {
  return nanosOf(amount) % NANOS_PER_UNIT === 0n;
}

export function checkAmount(name: string, amount: string, site: Site): void {
  if (nanosOf(amount) < 0n) nonNegativeQuantity(amount, site);
  else if ((name.includes('/') ? isExtended(name) : OBJECT_COUNTS.includes(name)) && !isWhole(amount))
    site.invalid(`the amount is ${amount}, but ${show(name)} is counted in whole numbers`);
}

export const resourceAmounts: Check<Record<string, string>> = (amounts, site) => {
  for (const [key, amount] of Object.entries(amounts)) checkAmount(key, amount, site.at({ key }));
};

export const wholePages: Check<{ name: string; amount: string }> = ratcheted(({ name, amount }, site) => {
  const size = name.slice(HUGE_PAGES.length);
  if (!isQuantity(size) || nanosOf(size) <= 0n || !isWhole(size))
    return site.invalid(`${show(name)} does not end in the size of a page, as hugepages-2Mi does`);
  const bytes = (nanosOf(amount) + NANOS_PER_UNIT - 1n) / NANOS_PER_UNIT;
  if (bytes % (nanosOf(size) / NANOS_PER_UNIT) !== 0n)
    site.invalid(`the amount is ${amount}, but must be a multiple of the page's size, ${size}`);
});
