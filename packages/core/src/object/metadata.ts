import { type Json, type JsonObject, listAt, stringAt, valueAt } from './json.js';

export function labelOn(object: JsonObject | undefined, key: string): string {
  return stringAt(object, 'metadata', 'labels', key);
}

/** For an annotation that holds a list with commas. */
export function itemsOfAnnotation(object: JsonObject, key: string): string[] {
  return annotationOn(object, key)
    .split(',')
    .flatMap((item) => item.trim() || []);
}

export function annotationOn(object: JsonObject | undefined, key: string): string {
  return stringAt(object, 'metadata', 'annotations', key);
}

/** The owner reference that is marked as the controller. */
export function controllerOf(object: JsonObject): Json | undefined {
  return listAt(object, 'metadata', 'ownerReferences').find((owner) => valueAt(owner, 'controller') === true);
}

/** Of Helm or of Argo CD. */
export function isHook(object: JsonObject): boolean {
  return ['helm.sh/hook', 'argocd.argoproj.io/hook'].some((key) => annotationOn(object, key));
}

export function isTerminating(object: JsonObject): boolean {
  return valueAt(object, 'metadata', 'deletionTimestamp') !== undefined;
}
