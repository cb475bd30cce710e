// The annotations of a Node that the server reads as JSON.

import { isObject, type Json, parseEmbeddedJson } from '../../../object/json.js';
import type { core } from '../../../release/types.js';
import { all, annotation, type Check, unlessEmpty } from '../checks/index.js';
import { taints } from './taints.js';

const TAINTS = 'scheduler.alpha.kubernetes.io/taints';
const AVOID_PODS = 'scheduler.alpha.kubernetes.io/preferAvoidPods';

/** Go matches the names of fields in any case, and reads null as absent. */
function memberOf(value: Json | undefined, field: string): Json | undefined {
  if (!isObject(value)) return undefined;
  return Object.entries(value).findLast(([name]) => name.toLowerCase() === field.toLowerCase())?.[1] ?? undefined;
}

function taintOf(entry: Json): core.Taint | undefined {
  const [key, value, effect] = ['key', 'value', 'effect'].map((field) => memberOf(entry, field) ?? '');
  const isTyped = typeof key === 'string' && typeof value === 'string' && typeof effect === 'string';
  return isTyped ? { key, value, effect } : undefined;
}

const annotatedTaints: Check<string> = (text, site) => {
  const entries = parseEmbeddedJson(text);
  if (entries === null) return;
  const listed = Array.isArray(entries) ? entries.map(taintOf) : [undefined];
  if (listed.every((taint) => taint !== undefined)) taints(listed, site);
  else site.invalid('the value is not a JSON list of taints; better, move them to spec.taints');
};

const namesController = (entry: Json): boolean =>
  ['podSignature', 'podController', 'controller'].reduce<Json | undefined>(memberOf, entry) === true;

const avoidedPods: Check<string> = (text, site) => {
  const value = parseEmbeddedJson(text);
  const entries = memberOf(value, 'preferAvoidPods') ?? [];
  if ((value !== null && !isObject(value)) || !Array.isArray(entries))
    site.invalid('the value is not a JSON object with a list in "preferAvoidPods"');
  else if (!entries.every(namesController))
    site.invalid('each entry of "preferAvoidPods" needs a podSignature.podController with "controller": true');
};

export const nodeAnnotations: Check<core.Node> = all(
  annotation(TAINTS, unlessEmpty(annotatedTaints)),
  annotation(AVOID_PODS, unlessEmpty(avoidedPods)),
);
