import { listed, show } from '../wording/show.js';
import { formatRequirement, type Labels, labelValue, meets, type Requirement } from './requirement.js';

/** Each requirement that the labels fail, with what they have instead. Undefined if they meet all. */
export function describeUnmet(requirements: readonly Requirement[], labels: Labels): string | undefined {
  const unmet = requirements.filter((requirement) => !meets(labels, requirement));
  if (unmet.length === 0) return undefined;
  return listed(
    unmet.map((requirement) => {
      const value = labelValue(labels, requirement.key);
      return `${show(formatRequirement(requirement))} (the label is ${value === undefined ? 'missing' : show(value)})`;
    }),
  );
}
