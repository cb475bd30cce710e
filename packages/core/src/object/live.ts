import { type Json, stringAt } from './json.js';

/** Whether the object was read from a cluster, not written as a manifest. */
export function isLive(object: Json): boolean {
  return stringAt(object, 'metadata', 'uid') !== '' || stringAt(object, 'metadata', 'resourceVersion') !== '';
}

export const REPLACE = 'keelguard.dev/replace';

/** Sync may delete such an object and create it anew, so it is held to the rules of a new one. */
export function mayBeReplaced(manifest: Json): boolean {
  return stringAt(manifest, 'metadata', 'annotations', REPLACE) === 'enabled';
}
