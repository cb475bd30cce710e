// The label on what a server has made. Without it, an object is somebody else's.
import type { KubeObject } from '@keelguard/core/object/identity';
import { labelOn } from '@keelguard/core/object/metadata';

const KEY = 'app.kubernetes.io/managed-by';
const VALUE = 'keelguard';

export const MANAGED_LABELS = { [KEY]: VALUE };
export const MANAGED_SELECTOR = `${KEY}=${VALUE}`;

export function isManaged(object: KubeObject): boolean {
  return labelOn(object, KEY) === VALUE;
}
