// What a rule may go by when it passes over one review and works hard on another.

import { isObject, type Json, objectAt } from '@keelguard/core/object/json';
import type { Write } from '@keelguard/core/workflows/admission/review';
import type { WebhookName } from '@keelguard/core/workflows/admission/warnings';

/** Every rule goes by the first, and a `match` by the second. */
const WEIGHTS = { kind: 100, selector: 8, content: 1 };
const MAX_VALUES = 200;
const MAX_MEMBERS = 32;
const MAX_TEXT_LENGTH = 64;

/** Each with its weight. */
export type Traits = ReadonlyMap<string, number>;

export function traitsOf(webhook: WebhookName, { id, object, request }: Write): Traits {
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
    ...selectors.map((trait) => [trait, WEIGHTS.selector] as const),
    ...contentOf(object).map((trait) => [trait, WEIGHTS.content] as const),
  ]);
}

/** The values nearest to the top. */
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
