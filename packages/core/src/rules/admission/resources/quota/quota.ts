// A ResourceQuota, as the plain data that a question carries.
import type { Finding } from '../../../../object/finding.js';
import { getOrCreate } from '../../../../object/maps.js';
import { formatQuantity, nanosOf, parseQuantity } from '../../../../object/quantity.js';
import { show } from '../../../../object/show.js';
import type { AtHand } from '../../../../object/surroundings.js';
import type { core } from '../../../../release/types.js';
import { type Amounts, knownAmounts } from '../amounts/pod.js';

export type Quota = {
  /** Overlays may each have a quota of one name, so it has the file too. */
  key: string;
  name: string;
  hard: Amounts;
  scopes: core.ScopedResourceSelectorRequirement[];
  /** What the cluster has counted. */
  used: Amounts;
  /** Whether `used` is from a cluster that was also asked for the old version of each object. */
  isLive: boolean;
  doubt?: string;
};

const known = new WeakMap<AtHand<core.ResourceQuota>, Quota>();

export function quotaOf(found: AtHand<core.ResourceQuota>): Quota {
  return getOrCreate(known, found, () => {
    const { id, object, origin, file, doubt } = found;
    const { hard, scopes = [], scopeSelector } = object.spec;
    // The status in a manifest is at best that of the day on which it was exported.
    const stored = origin === 'input' ? found.hides : found;
    return {
      key: `${id.namespace}/${id.name} ${file}`,
      name: id.name,
      hard: Object.fromEntries(knownAmounts(hard)),
      scopes: [
        ...scopes.map((scopeName) => ({ scopeName, operator: 'Exists' })),
        ...(scopeSelector?.matchExpressions ?? []),
      ],
      used: { ...stored?.object.status.used },
      isLive: stored?.origin === 'live',
      doubt,
    };
  });
}

export function describeQuota({ name }: Quota): string {
  return `ResourceQuota ${show(name)}`;
}

export function describeLimit(quota: Quota, resource: string): string {
  return `${describeQuota(quota)} limits ${resource} to ${quota.hard[resource]}`;
}

export function limitOf({ hard }: Quota, resource: string): bigint {
  return nanosOf(hard[resource]);
}

/** Whether it is a number of things, and no amount that they ask for. */
export function isCount(resource: string): boolean {
  return !/^(?:cpu$|memory$|ephemeral-storage$|hugepages-|requests\.|limits\.)|\/requests\.storage$/.test(resource);
}

/** The parts of a finding that tell which fault it is, and whether a mutating webhook could cure it. */
export function excessMarks({ name, scopes }: Quota, resource: string): Pick<Finding, 'offences' | 'outlastsMutation'> {
  const isOfAll = isCount(resource) && scopes.length === 0 && !resource.includes('.storageclass.');
  return { offences: [`${name} ${resource}`], ...(isOfAll && { outlastsMutation: true }) };
}

/** In the notation of the quota's own amount, where that is the shorter. */
export function formatAmount({ hard }: Quota, resource: string, nanos: bigint): string {
  const notation = parseQuantity(hard[resource] ?? '')?.notation ?? 'decimal';
  const [own, binary] = [formatQuantity({ nanos, notation }), formatQuantity({ nanos, notation: 'binary' })];
  if (/memory|storage|hugepages/.test(resource)) return binary.length < own.length ? binary : own;
  return formatQuantity({ nanos, notation: 'decimal' }).replace(/^(\d+)k$/, '$1000');
}
