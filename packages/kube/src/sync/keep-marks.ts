// The labels and annotations by which people tell a deployment tool not to delete an object.

import type { KubeObject } from '@keelguard/core/object/identity';
import { annotationOn, labelOn } from '@keelguard/core/object/metadata';
import { PRUNE } from './apply-set.js';

interface KeepMark {
  key: string;
  /** Gets the value trimmed and in lower case: a mark that is spelt loosely was still meant to protect. */
  protects(value: string): boolean;
  /** The tool reads a label of this key too. */
  mayBeLabel?: boolean;
}

const ARGO_OPTION = /(?:^|,)\s*(?:prune|delete)=(?:false|confirm)\s*(?:,|$)/;

const flux = (name: string, wanted: string): KeepMark => ({
  key: `kustomize.toolkit.fluxcd.io/${name}`,
  protects: (value) => value === wanted,
  mayBeLabel: true,
});

const KEEP_MARKS: KeepMark[] = [
  { key: PRUNE, protects: (value) => value !== 'enabled' },
  { key: 'helm.sh/resource-policy', protects: (value) => value === 'keep' },
  { key: 'argocd.argoproj.io/sync-options', protects: (value) => ARGO_OPTION.test(value) },
  flux('prune', 'disabled'),
  flux('reconcile', 'disabled'),
  flux('ssa', 'ignore'),
  // kapp deletes only by its default strategy, which has no name, and fails on one that it does not know.
  { key: 'kapp.k14s.io/delete-strategy', protects: () => true },
];

/** Such as `the annotation helm.sh/resource-policy: keep`. */
export function keepMarkOn(live: KubeObject): string | undefined {
  for (const { key, protects, mayBeLabel } of KEEP_MARKS) {
    const places = { annotation: annotationOn(live, key), label: mayBeLabel ? labelOn(live, key) : '' };
    for (const [place, value] of Object.entries(places))
      if (value && protects(value.trim().toLowerCase())) return `the ${place} ${key}: ${value.trim()}`;
  }
  return undefined;
}
