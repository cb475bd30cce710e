// The annotation by which a manifest tells `keelguard test` what it expects.
import { applyEdits } from './edit.js';
import type { KubeObject } from './identity.js';
import { objectAt } from './json.js';

export const EXPECT = 'keelguard.dev/expect';
export const ANNOTATIONS = ['metadata', 'annotations'] as const;

export function hasExpectation(object: KubeObject): boolean {
  return Object.hasOwn(objectAt(object, ...ANNOTATIONS), EXPECT);
}

/** For a text that may not be readable as objects. */
export function mentionsExpectation(text: string): boolean {
  return /^[^#\n]*keelguard\.dev\/expect["']?\s*:/m.test(text);
}

/** The object as it would be written outside a test. */
export function withoutExpectation(object: KubeObject): KubeObject {
  if (!hasExpectation(object)) return object;
  const isAlone = Object.keys(objectAt(object, ...ANNOTATIONS)).length === 1;
  return applyEdits(object, [{ path: isAlone ? ANNOTATIONS : [...ANNOTATIONS, EXPECT] }]);
}
