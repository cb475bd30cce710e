// The features of a review by which a rule may pass over one and work hard on another.

import { isObject, type Json, objectAt } from '@keelguard/core/object/json';
import type { Write } from '@keelguard/core/workflows/admission/review';
import type { WebhookName } from '@keelguard/core/workflows/admission/warnings';

/** Every rule goes by the kind, and a `match` by the selectors, so those predict the most. */
const WEIGHTS = { kind: 100, selector: 8, content: 1 };
const MAX_VALUES = 200;
const MAX_MEMBERS = 32;
const MAX_TEXT_LENGTH = 64;

/** The weight of each feature. */
export type Features = ReadonlyMap<string, number>;

export function featuresOf(webhook: WebhookName, { id, object, request }: Write): Features {
  const labels = objectAt(object, 'metadata', 'labels');
  const keys = Object.keys(labels).slice(0, MAX_MEMBERS);
  const selectors = [
    `operation ${request?.operation}`,
    `user ${request?.userInfo?.username}`,
    `namespace ${id.namespace}`,
    `name ${/[a-z]*/.exec(id.name)}`,
    `labels ${keys}`,
    ...keys.map((key) => `label ${key} ${summaryOf(labels[key] ?? null)}`),
  ];
  return new Map([
    [`kind ${webhook} ${id.group} ${id.kind} ${request?.subResource}`, WEIGHTS.kind],
    ...selectors.map((feature) => [feature, WEIGHTS.selector] as const),
    ...contentOf(object).map((feature) => [feature, WEIGHTS.content] as const),
  ]);
}

/** The paths and values nearest to the top of the object. */
function contentOf(object: Json): string[] {
  const values: [path: string, value: Json][] = [['', object]];
  for (const [path, value] of values) {
    const room = Math.min(MAX_VALUES - values.length, MAX_MEMBERS);
    if (Array.isArray(value)) for (const item of value.slice(0, room)) values.push([`${path}[]`, item]);
    else if (isObject(value) && room > 0)
      for (const key of Object.keys(value).slice(0, room))
        if (key !== 'managedFields') values.push([`${path}.${key}`, value[key] ?? null]);
  }
  return values.flatMap(([path, value]) => [path, `${path} ${summaryOf(value)}`]);
}

function summaryOf(value: Json): string {
  if (isObject(value)) return `{${Object.keys(value).slice(0, MAX_MEMBERS)}}`;
  const isLong = Array.isArray(value) || (typeof value === 'string' && value.length > MAX_TEXT_LENGTH);
  return isLong ? `of size 2^${Math.round(Math.log2(value.length))}` : String(value);
}
