// A new Pod's own labels are written into its selectors, for the keys that matchLabelKeys and mismatchLabelKeys name.

import type { Release } from '../../../release/release.js';
import type { core } from '../../../release/types.js';

export type SelectorTerm = Pick<core.PodAffinityTerm, 'labelSelector' | 'matchLabelKeys' | 'mismatchLabelKeys'>;

function affinityTerms(affinity: core.PodAffinity = {}): SelectorTerm[] {
  return [
    ...(affinity.requiredDuringSchedulingIgnoredDuringExecution ?? []),
    ...(affinity.preferredDuringSchedulingIgnoredDuringExecution ?? []).map((weighted) => weighted.podAffinityTerm),
  ];
}

const borrows = ({ matchLabelKeys, mismatchLabelKeys }: SelectorTerm): boolean =>
  matchLabelKeys !== undefined || mismatchLabelKeys !== undefined;

export function borrowsLabels({ affinity, topologySpreadConstraints }: core.PodSpec): boolean {
  if (topologySpreadConstraints?.some(borrows)) return true;
  return affinity
    ? [affinity.podAffinity, affinity.podAntiAffinity].flatMap((one) => affinityTerms(one)).some(borrows)
    : false;
}

export function lendLabels({ metadata: { labels }, spec }: core.Pod, release: Release): void {
  if (!labels) return;
  const lend = ({ labelSelector }: SelectorTerm, keys: string[] | undefined, operator: string): void => {
    if (!labelSelector || !keys) return;
    for (const key of keys.filter((candidate) => Object.hasOwn(labels, candidate))) {
      labelSelector.matchExpressions ??= [];
      labelSelector.matchExpressions.push({ key, operator, values: [labels[key] as string] });
    }
  };
  for (const term of [...affinityTerms(spec.affinity?.podAffinity), ...affinityTerms(spec.affinity?.podAntiAffinity)]) {
    lend(term, term.matchLabelKeys, 'In');
    lend(term, term.mismatchLabelKeys, 'NotIn');
  }
  if (release.has('MatchLabelKeysInPodTopologySpreadSelectorMerge'))
    for (const term of spec.topologySpreadConstraints ?? []) lend(term, term.matchLabelKeys, 'In');
}
