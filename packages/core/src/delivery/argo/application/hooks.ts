// What the annotations of an object tell Argo CD to do with it.
import type { ManifestFile } from '../../../manifest/file.js';
import { itemsOfAnnotation } from '../../../object/metadata.js';
import type { Declared } from '../../declared.js';

const ARGO_HOOK = 'argocd.argoproj.io/hook';
const HELM_HOOK = 'helm.sh/hook';
const SUPPORTED_HELM_HOOK = /^(?:pre|post)-(?:install|upgrade|delete)$|^crd-install$/;

/** Most files hold none, and need not be parsed. */
export function mayHoldHook({ source: { text } }: ManifestFile): boolean {
  return text.includes(ARGO_HOOK) || text.includes(HELM_HOOK);
}

export function isNeverApplied(declared: Declared): boolean {
  const [own, helm] = [itemsOfAnnotation(declared.object, ARGO_HOOK), itemsOfAnnotation(declared.object, HELM_HOOK)];
  if (own.length > 0) return own.every((type) => type === 'Skip');
  return helm.length > 0 && !helm.some((type) => SUPPORTED_HELM_HOOK.test(type));
}
