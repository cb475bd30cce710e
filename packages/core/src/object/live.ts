import { type Json, stringAt } from './json.js';

/** Whether the object was read from a cluster, not written as a manifest. */
export function isLive(object: Json): boolean {
  return stringAt(object, 'metadata', 'uid') !== '' || stringAt(object, 'metadata', 'resourceVersion') !== '';
}

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
export const REPLACE = 'keelguard.dev/replace';

/** Sync may delete such an object and create it anew, so it is held to the rules of a new one. */
export function mayBeReplaced(manifest: Json): boolean {
  return stringAt(manifest, 'metadata', 'annotations', REPLACE) === 'enabled';
}

/** The annotations, and what they must hold, with which Helm, Argo CD and Flux create an object anew. */
const RECREATION: Record<string, RegExp> = {
  'helm.sh/hook': /\S/,
  'argocd.argoproj.io/hook': /\S/,
  'argocd.argoproj.io/sync-options': /\bForce=true\b/,
  'kustomize.toolkit.fluxcd.io/force': /^enabled$/i,
};

/** Whether sync or another tool would replace it, where an update is refused. */
export function mayBeRecreated(manifest: Json): boolean {
  const says = ([name, value]: [string, RegExp]): boolean =>
    value.test(stringAt(manifest, 'metadata', 'annotations', name));
  return mayBeReplaced(manifest) || Object.entries(RECREATION).some(says);
}
