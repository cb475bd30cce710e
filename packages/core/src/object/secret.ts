import type { KubeObject } from './identity.js';

const DATA_FIELD = /^(?:string)?data$/i;

/** True also where a slip in the kind or in a field's name hides that the object is a Secret. */
export function looksLikeSecret(object: KubeObject): boolean {
  const isSecretField = (field: string): boolean =>
    DATA_FIELD.test(field) && !(field === 'data' && object.kind === 'ConfigMap');
  return /^secrets?$/i.test(object.kind) || Object.keys(object).some(isSecretField);
}
