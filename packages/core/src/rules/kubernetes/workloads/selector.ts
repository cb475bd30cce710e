// The tie between a workload's selector and its pod template.
import { readObjectForm } from '../../../labels/syntax/object-form.js';
import type { Requirement } from '../../../labels/syntax/requirement.js';
import { findUnmet } from '../../../labels/unmet.js';
import type { core, meta } from '../../../release/types.js';
import {
  about,
  all,
  type Check,
  immutable,
  isSet,
  labelSelector,
  required,
  type Site,
  shape,
} from '../checks/index.js';
import { subjects } from '../subjects.js';

const ADVICE = "give it the template's labels, under matchLabels";

const notEmpty: Check<meta.LabelSelector> = ({ matchLabels, matchExpressions }, site) => {
  if (!matchLabels && !isSet(matchExpressions))
    site.invalid(`the selector is empty, so it would take every pod; ${ADVICE}`);
};

/** `site` is that of the spec. A malformed selector is passed over. */
export function checkSelects(
  selector: meta.LabelSelector,
  labels: Record<string, string> | undefined,
  site: Site,
): void {
  const { findings, matchLabels, matchExpressions } = readObjectForm(selector, []);
  if (findings.length === 0) checkMeets([...matchLabels, ...matchExpressions], labels, site);
}

export function checkMeets(terms: Requirement[], labels: Record<string, string> | undefined, site: Site): void {
  const opening = 'the template must match the selector, but its labels do not meet';
  const unmet = findUnmet(terms, labels ?? {}, ['template', 'metadata', 'labels'], opening);
  if (unmet.length > 0) site.about(subjects.selector).adopt(unmet);
}

export const selectsItsPods: Check<{ selector?: meta.LabelSelector; template: core.PodTemplateSpec }> = shape(
  { selector: about(subjects.selector, required(all(labelSelector, notEmpty), ADVICE), immutable) },
  ({ selector, template }, site) => {
    if (selector) checkSelects(selector, template.metadata.labels, site);
  },
);
