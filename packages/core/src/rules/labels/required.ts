import type { LabelRequirement } from '../../config/config.js';
import { kindsOf, matchesObject, subjectOf } from '../../config/match.js';
import { labelValue, meets } from '../../labels/requirement.js';
import { findUnmet } from '../../labels/unmet.js';
import { isProvided } from '../../object/provided.js';
import { defineRule, type Rule } from '../rule.js';

const LABELS = ['metadata', 'labels'];

export function requiredLabels(requirements: readonly LabelRequirement[]): Rule {
  return defineRule({
    id: 'labels/required',
    severity: 'error',
    description: "An object's labels do not meet a selector under labels.require in keelguard.yaml.",
    remedy: 'Add or correct the label, or give the object an exception in keelguard.yaml.',
    checks: requirements.flatMap(({ match }) => kindsOf(match)),
    check(object, { id }) {
      const subject = subjectOf(object, id);
      const { labels } = subject;
      if (isProvided(id, labels)) return [];
      return requirements.flatMap(({ match, selector }) => {
        if (!matchesObject(match, subject)) return [];
        const unmet = findUnmet(selector.requirements, labels, LABELS, 'the labels must meet');
        const isMissing = selector.requirements.some(
          (term) => !meets(labels, term) && labelValue(labels, term.key) === undefined,
        );
        return isMissing ? unmet.map((finding) => ({ ...finding, type: 'FieldValueRequired' as const })) : unmet;
      });
    },
  });
}
