// Defaulting copies amounts from one bound to another, so each resource gets one finding, at the bound that came first.

import { NANOS_PER_UNIT, nanosOf } from '../../../object/quantity.js';
import type { core } from '../../../release/types.js';
import {
  all,
  byField,
  type Check,
  each,
  firstOf,
  forbidden,
  oneOf,
  qualifiedName,
  required,
  type Site,
  shape,
  uniqueBy,
  when,
} from '../checks/index.js';
import { canOvercommit, containerResourceName, resourceName } from '../fields/resources.js';

const BOUNDS = ['max', 'min', 'default', 'defaultRequest', 'maxLimitRequestRatio'] as const;

type Bound = (typeof BOUNDS)[number];
type Amounts = Partial<Record<Bound, string>>;

const ORDER: readonly [Bound, 'at least' | 'at most', Bound][] = [
  ['min', 'at most', 'max'],
  ['default', 'at least', 'min'],
  ['default', 'at most', 'max'],
  ['defaultRequest', 'at least', 'min'],
  ['defaultRequest', 'at most', 'max'],
  ['defaultRequest', 'at most', 'default'],
];

function checkOrder(key: string, amounts: Amounts, site: Site): void {
  for (const [bound, relation, other] of ORDER) {
    if (amounts[bound] === undefined || amounts[other] === undefined) continue;
    const excess = nanosOf(amounts[bound]) - nanosOf(amounts[other]);
    if (relation === 'at most' ? excess <= 0n : excess >= 0n) continue;
    site
      .at(bound, { key })
      .invalid(`${bound} is ${amounts[bound]}, but must be ${relation} ${other}, which is ${amounts[other]}`);
    return;
  }
  const { default: limit, defaultRequest: request } = amounts;
  if (limit !== undefined && request !== undefined && !canOvercommit(key) && nanosOf(limit) !== nanosOf(request))
    site
      .at('defaultRequest', { key })
      .invalid(
        `defaultRequest is ${request}, but must equal default, which is ${limit}, since this resource cannot be overcommitted`,
      );
}

const millisOf = (amount: string): number => Number(nanosOf(amount) / 1_000_000n);

function checkRatio(key: string, { maxLimitRequestRatio: ratio, min, max }: Amounts, site: Site): void {
  if (ratio === undefined) return;
  const here = site.at('maxLimitRequestRatio', { key });
  if (nanosOf(ratio) < NANOS_PER_UNIT) here.invalid(`the ratio is ${ratio}, but must be 1 or more`);
  else if (min !== undefined && max !== undefined && millisOf(ratio) / 1000 > millisOf(max) / millisOf(min))
    here.invalid(`the ratio is ${ratio}, but must be at most max divided by min, which is ${max} / ${min}`);
}

const resources: Check<core.LimitRangeItem> = (item, site) => {
  const name = item.type === 'Pod' || item.type === 'Container' ? containerResourceName : resourceName;
  const byResource = new Map<string, Amounts>();
  for (const bound of BOUNDS)
    for (const [key, amount] of Object.entries(item[bound] ?? {})) {
      if (!byResource.has(key)) name(key, site.at(bound, { key }));
      byResource.set(key, { ...byResource.get(key), [bound]: amount });
    }
  for (const [key, amounts] of byResource) {
    checkOrder(key, amounts, site);
    checkRatio(key, amounts, site);
  }
};

const notForPods = forbidden('for the type Pod');

const item: Check<core.LimitRangeItem> = shape(
  {
    type: required(
      when((type) => type.includes('/'), qualifiedName, oneOf('Container', 'Pod', 'PersistentVolumeClaim')),
    ),
  },
  firstOf(
    byField('type', {
      Pod: shape({ default: notForPods, defaultRequest: notForPods }),
      PersistentVolumeClaim: ({ min, max }, site) => {
        if (min?.storage === undefined && max?.storage === undefined)
          site.required('a limit on claims needs "storage" in min or in max');
      },
    }),
    resources,
  ),
);

export const limitRange: Check<core.LimitRange> = shape({ spec: shape({ limits: all(each(item), uniqueBy('type')) }) });
