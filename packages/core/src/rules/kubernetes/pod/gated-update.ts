// While scheduling gates hold a Pod back, the choice of its node may be narrowed.

import { counted } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { type Check, isSame, isSet, refuseChange } from '../checks/index.js';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const ONLY_ADD = 'in a gated Pod, to which requirements can only be added';

/** The server overlooks an empty `affinity` only if the node affinity is what changed. */
export function withoutPlacement(spec: core.PodSpec, other: core.PodSpec): core.PodSpec {
  const isUnchanged = isSame(spec.affinity?.nodeAffinity, other.affinity?.nodeAffinity);
  const affinity = isUnchanged ? spec.affinity : { ...spec.affinity, nodeAffinity: undefined };
  return { ...spec, nodeSelector: undefined, affinity };
}

function extendsTerm(term: core.NodeSelectorTerm, old: core.NodeSelectorTerm): boolean {
  const lists = ['matchExpressions', 'matchFields'] as const;
  // An empty term matches no node, so a requirement would widen it.
  if (!lists.some((list) => isSet(old[list]))) return !lists.some((list) => isSet(term[list]));
  return lists.every((list) => isSame(term[list]?.slice(0, old[list]?.length ?? 0), old[list]));
}

export const narrowsPlacement: Check<core.PodSpec> = (spec, site, old) => {
  const selector = new Map(Object.entries(spec.nodeSelector ?? {}));
  for (const [key, value] of Object.entries(old?.nodeSelector ?? {}))
    refuseChange(selector.get(key), value, site.at('nodeSelector', { key }), ONLY_ADD);

  const oldTerms = old?.affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms ?? [];
  if (oldTerms.length === 0) return;
  const terms = spec.affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms ?? [];
  const termsSite = site.at('affinity', 'nodeAffinity', REQUIRED, 'nodeSelectorTerms');
  if (terms.length !== oldTerms.length)
    return termsSite.invalid(
      `the existing Pod has ${counted(oldTerms.length, 'term')} and this has ${terms.length}, but none can be added or removed; add requirements to the terms instead`,
    );
  for (const [index, term] of terms.entries())
    if (!extendsTerm(term, oldTerms[index] ?? {}))
      termsSite
        .at(index)
        .invalid(
          "the term can only be narrowed; keep the existing Pod's requirements, and add any new ones after them",
        );
};
