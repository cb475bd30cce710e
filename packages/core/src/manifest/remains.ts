import { isObject, type Json, stringAt } from '../object/json.js';
import type { Document } from './document.js';
import { ReadFault } from './read-fault.js';

/**
 * Whether a document that is skipped as no manifest may be what is left of one: mere text, such as a Git LFS pointer,
 * a list of manifests, or a manifest that lost its type.
 */
export function mayBeDamagedManifest(document: Document): boolean {
  const content = document.take();
  if (content instanceof ReadFault || typeof content.value !== 'object') return true;
  const isNamed = (value: Json): boolean => isObject(value) && stringAt(value, 'metadata', 'name') !== '';
  return [content.value].flat().some(isNamed);
}
