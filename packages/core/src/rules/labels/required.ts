import type { LabelRequirement } from '../../labels/label-rules.js';
import { matchesObject, subjectOf } from '../../labels/match.js';
import { holds, kindsReachedBy, reachOf } from '../../labels/spared/reach.js';
import { labelValue, meets } from '../../labels/syntax/requirement.js';
import { findUnmet } from '../../labels/unmet.js';
import { defineRule, type Rule } from '../../object/rule.js';

const LABELS = ['metadata', 'labels'];

export function requiredLabels(requirements: readonly LabelRequirement[]): Rule {
  return defineRule({
    id: 'labels/required',
    severity: 'error',
    description:
      "An object's labels do not meet a selector under labels.require in keelguard.yaml. What a controller, the cluster or Keelguard made is spared, unless its kind is named.",
    remedy: 'Add or correct the label, or give the object an exception in keelguard.yaml.',
    checks: requirements.flatMap(({ match }) => kindsReachedBy(match)),
    check(object, { id, old }) {
      const subject = subjectOf(object, id);
      const { labels } = subject;
      const reach = reachOf(id, object, old);
      return requirements.flatMap(({ match, selector }) => {
        if (!matchesObject(match, subject) || !holds(match, id, reach)) return [];
        const unmet = findUnmet(selector.requirements, labels, LABELS, 'the labels must meet');
        const isMissing = selector.requirements.some(
          (term) => !meets(labels, term) && labelValue(labels, term.key) === undefined,
        );
        return isMissing ? unmet.map((finding) => ({ ...finding, type: 'FieldValueRequired' as const })) : unmet;
      });
    },
  });
}
