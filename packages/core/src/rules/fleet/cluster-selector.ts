import { readObjectForm } from '../../labels/syntax/object-form.js';
import { type Finding, forbidden, required } from '../../object/finding.js';
import { valueAt } from '../../object/json.js';
import { defineRule } from '../../object/rule.js';
import { OVERRIDES, type OverridePart, overrideRulesOf, partsAt } from './override.js';

export const clusterSelector = defineRule({
  id: 'fleet/cluster-selector',
  severity: 'error',
  description: 'A term of a clusterSelector uses cluster properties, or has a missing or invalid labelSelector.',
  remedy: 'Select clusters with a valid labelSelector alone; {} selects them all.',
  checks: OVERRIDES,
  check: (override) =>
    overrideRulesOf(override)
      .flatMap((rule) => partsAt(rule, 'clusterSelector', 'clusterSelectorTerms'))
      .flatMap(checkTerm),
});

function checkTerm({ value, path }: OverridePart): Finding[] {
  const byProperties = ['propertySelector', 'propertySorter']
    .filter((field) => valueAt(value, field) !== undefined)
    .map((field) =>
      forbidden([...path, field], `an override selects clusters only by their labels, so ${field} is not allowed`),
    );
  if (byProperties.length > 0) return byProperties;

  const selector = valueAt(value, 'labelSelector');
  const selectorPath = [...path, 'labelSelector'];
  return selector === undefined
    ? [required(selectorPath, 'this term needs a labelSelector')]
    : readObjectForm(selector, selectorPath).findings;
}
