// The legacy key also marks the pods of a workload, which must go on matching its selector.
import { invalid } from '../../object/finding.js';
import { groupKindOf, type KubeObject } from '../../object/identity.js';
import { type JsonObject, objectAt, valueAt } from '../../object/json.js';
import { show } from '../../object/show.js';
import { readObjectForm } from '../syntax/object-form.js';
import { meets } from '../syntax/requirement.js';
import { type Change, InstanceError } from './change.js';
import { LEGACY_KEY } from './mark.js';

const TEMPLATE_LABELS = ['spec', 'template', 'metadata', 'labels'];
export const TEMPLATE_MARK = [...TEMPLATE_LABELS, LEGACY_KEY];
const SELECTOR = ['spec', 'selector'];
const WORKLOAD = /^(?:Deployment|ReplicaSet|StatefulSet|DaemonSet)\.(?:apps|extensions)$/;
/** These take an absent selector from the template's labels, and so would select by the mark. */
const DEFAULTS_SELECTOR = ['apps/v1beta1', 'extensions/v1beta1'];

/** @throws InstanceError */
export function markTemplate(change: Change, value: string): void {
  if (!hasMarkedTemplate(change.object)) return;
  const labels = change.stringMapAt(TEMPLATE_LABELS);
  if (breaksSelector(change.object, { ...labels, [LEGACY_KEY]: value })) {
    const message = `with ${LEGACY_KEY}=${value} the pod template would no longer match this selector; use another label key`;
    throw new InstanceError(invalid(SELECTOR, message));
  }
  change.put(TEMPLATE_LABELS, LEGACY_KEY, value);

  if (!DEFAULTS_SELECTOR.includes(change.object.apiVersion) || Object.keys(change.mapAt(SELECTOR)).length > 0) return;
  const matchLabels = withoutMark(labels);
  if (Object.keys(matchLabels).length === 0) {
    const message = `${show(change.object.apiVersion)} would select pods by the mark alone; give the template a label of its own`;
    throw new InstanceError(invalid(TEMPLATE_LABELS, message));
  }
  change.edit({ path: [...SELECTOR, 'matchLabels'], value: matchLabels });
}

/** @throws InstanceError */
export function unmarkTemplate(change: Change): void {
  if (!hasMarkedTemplate(change.object)) return;
  if (breaksSelector(change.object, withoutMark(objectAt(change.object, ...TEMPLATE_LABELS))))
    change.warn(TEMPLATE_LABELS, LEGACY_KEY, 'the mark stays here, since the selector needs it');
  else change.drop(TEMPLATE_LABELS, LEGACY_KEY);
}

function hasMarkedTemplate(object: KubeObject): boolean {
  const type = groupKindOf(object);
  return type === 'Job.batch' || WORKLOAD.test(type);
}

function breaksSelector(object: KubeObject, newLabels: JsonObject): boolean {
  // A flaw in one term, such as a placeholder for a value, leaves the other terms binding.
  const { matchLabels, matchExpressions } = readObjectForm(valueAt(object, ...SELECTOR) ?? null, SELECTOR);
  const matches = (labels: JsonObject): boolean =>
    [...matchLabels, ...matchExpressions].every((requirement) => meets(labels, requirement));
  return matches(objectAt(object, ...TEMPLATE_LABELS)) && !matches(newLabels);
}

function withoutMark({ [LEGACY_KEY]: _, ...others }: JsonObject): JsonObject {
  return others;
}
