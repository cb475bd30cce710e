import { type JsonObject, stringAt, valueAt } from './json.js';

export function labelOn(object: JsonObject | undefined, key: string): string {
  return stringAt(object, 'metadata', 'labels', key);
}

export function annotationOn(object: JsonObject | undefined, key: string): string {
  return stringAt(object, 'metadata', 'annotations', key);
}

export function isTerminating(object: JsonObject): boolean {
  return valueAt(object, 'metadata', 'deletionTimestamp') !== undefined;
}
