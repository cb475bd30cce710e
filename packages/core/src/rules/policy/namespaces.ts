import { applyEdits } from '../../object/edit.js';
import type { KubeObject } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import type { Index, KindMatch } from '../../object/rule.js';
import { withoutManagers } from './parameters.js';

export const NAMESPACE: KindMatch = { group: '', kind: 'Namespace' };

export const namespacesByName: Index<KubeObject> = {
  id: 'policy/namespaces',
  kinds: [NAMESPACE],
  entries: (object, { name }) => [[name, asStoredNamespace(object)]],
};

/** A manifest lacks what the server adds to every Namespace. */
export function asStoredNamespace(object: KubeObject): KubeObject {
  return applyEdits(withoutManagers(object), [
    { path: ['status', 'phase'], value: stringAt(object, 'status', 'phase') || 'Active' },
  ]);
}
