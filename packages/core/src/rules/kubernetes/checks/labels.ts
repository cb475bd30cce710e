// Labels, annotations and selectors, wherever a kind has them.

import { readObjectForm } from '../../../labels/syntax/object-form.js';
import { labelValueProblem, validateLabels } from '../../../object/label-syntax.js';
import { show } from '../../../object/show.js';
import type { meta } from '../../../release/types.js';
import { validateAnnotations } from '../object-meta.js';
import { subjects } from '../subjects.js';
import type { Check } from './site.js';
import { shape } from './structure.js';
import { syntax } from './texts.js';
import { ratcheted } from './updates.js';

export const labelValue: Check<string> = syntax(labelValueProblem);

export const labels: Check<Record<string, string>> = (map, site) => site.adopt(validateLabels(map, []));

export const annotations: Check<Record<string, string>> = (map, site) => site.adopt(validateAnnotations(map, []));

function selectorCheck(isInScope: (isExpressionValue: boolean) => boolean): Check<meta.LabelSelector> {
  return (selector, site) => {
    const { findings } = readObjectForm(selector, []);
    // Only a value of an expression has a path as long as matchExpressions[0].values[0].
    site.about(subjects.selector).adopt(findings.filter(({ field }) => isInScope(field.length === 4)));
  };
}

export const labelSelector: Check<meta.LabelSelector> = selectorCheck(() => true);

/** For the fields in which the server takes any text as a value of an expression. */
const lenientLabelSelector: Check<meta.LabelSelector> = selectorCheck((isValue) => !isValue);

const expressionValues = ratcheted<meta.LabelSelector>(selectorCheck((isValue) => isValue));

/** For the fields in which a stored object may keep an expression's value that is no label value. */
export const ratchetedLabelSelector: Check<meta.LabelSelector> = (selector, site) => {
  lenientLabelSelector(selector, site);
  if (selector.matchExpressions) expressionValues(selector, site);
};

/** For a whole object: checks one of its annotations. */
export function annotation(key: string, check: Check<string>): Check<{ metadata: meta.ObjectMeta }> {
  return ({ metadata }, site) => {
    const value = metadata.annotations?.[key];
    if (value !== undefined) check(value, site.at('metadata', 'annotations', { key }));
  };
}

/** `advice` follows the message, after a semicolon. */
export function deprecatedAnnotation(key: string, advice: string): Check<{ metadata: meta.ObjectMeta }> {
  return annotation(key, (_, site) => site.deprecated(`the annotation "${key}" is deprecated; ${advice}`));
}

const OTHER_METADATA = [
  'name',
  'generateName',
  'namespace',
  'selfLink',
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'ownerReferences',
  'finalizers',
  'managedFields',
] as const;

/** For a template that takes only labels and annotations. Even an empty list counts as another field. */
export function templateMetadata(describeOther: (field: string) => string): Check<meta.ObjectMeta> {
  return shape({ labels, annotations }, (written, site) => {
    for (const field of OTHER_METADATA)
      if (written[field] !== undefined) site.at(field).forbidden(describeOther(show(field)));
  });
}
