// The keys whose values a pod's own labels lend to a selector.

import { show } from '../../../object/show.js';
import type { meta } from '../../../release/types.js';
import type { SelectorTerm } from '../../../schema/built-in/defaults/pod-selectors.js';
import { type Check, each, forbidden, qualifiedName, type Site, shape, when } from '../checks/index.js';

const needsSelector = forbidden('without a labelSelector');

export const labelKeys: Check<SelectorTerm> = when(
  (term) => term.labelSelector,
  shape({ matchLabelKeys: each(qualifiedName), mismatchLabelKeys: each(qualifiedName) }),
  shape({ matchLabelKeys: needsSelector, mismatchLabelKeys: needsSelector }, (_, site) =>
    site.at('labelSelector').dubious('with no labelSelector this matches no pod; add one, or {} for every pod'),
  ),
);

function usesOfKeys({ matchLabels = {}, matchExpressions = [] }: meta.LabelSelector): Map<string | undefined, number> {
  const uses = new Map<string | undefined, number>(Object.keys(matchLabels).map((key) => [key, 1]));
  for (const { key } of matchExpressions) uses.set(key, (uses.get(key) ?? 0) + 1);
  return uses;
}

function reportShared(keys: string[], isShared: (key: string) => boolean, other: string, site: Site): void {
  for (const [index, key] of keys.entries())
    if (isShared(key))
      site.at('matchLabelKeys', index).invalid(`the key ${show(key)} is also in ${other}; remove it from one of them`);
}

function usedBySelectorAtMost(limit: number): Check<SelectorTerm> {
  return ({ labelSelector, matchLabelKeys }, site) => {
    if (!labelSelector || !matchLabelKeys) return;
    const uses = usesOfKeys(labelSelector);
    reportShared(matchLabelKeys, (key) => (uses.get(key) ?? 0) > limit, 'the labelSelector', site);
  };
}

export const keysNotInSelector: Check<SelectorTerm> = usedBySelectorAtMost(0);

/** Where the server adds a requirement for each key to a Pod's selector, it allows one. */
export const keysOnceInSelector: Check<SelectorTerm> = usedBySelectorAtMost(1);

export const keysMatchOrMismatch: Check<SelectorTerm> = ({ matchLabelKeys, mismatchLabelKeys }, site) => {
  if (!matchLabelKeys || !mismatchLabelKeys) return;
  const mismatched = new Set(mismatchLabelKeys);
  reportShared(matchLabelKeys, (key) => mismatched.has(key), 'mismatchLabelKeys', site);
};
