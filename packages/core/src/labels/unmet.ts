import type { FieldPath } from '../object/field-path.js';
import { type Finding, invalid } from '../object/finding.js';
import { listed, show } from '../object/show.js';
import { formatRequirement, type Labels, labelValue, meets, type Requirement } from './syntax/requirement.js';

/** One finding that names each requirement that the labels fail, with what they have instead. None if they meet all. */
export function findUnmet(
  requirements: readonly Requirement[],
  labels: Labels,
  field: FieldPath,
  opening: string,
): Finding[] {
  const offences = requirements
    .filter((requirement) => !meets(labels, requirement))
    .map((requirement) => ({ term: formatRequirement(requirement), value: labelValue(labels, requirement.key) }));
  const described = offences.map(
    ({ term, value }) => `${show(term)} (the label is ${value === undefined ? 'missing' : show(value)})`,
  );
  return offences.length > 0 ? [{ ...invalid(field, `${opening} ${listed(described)}`), offences }] : [];
}
