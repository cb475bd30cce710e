import { CelMap } from '../../cel/runtime/collections.js';
import { Unevaluable } from '../../cel/runtime/eval-state.js';
import { FILLED_IN_LATER, Unknown, type Value } from '../../cel/runtime/values.js';
import { applyEdits } from '../../object/edit.js';
import type { KubeObject } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import type { Index } from '../../object/rule.js';
import { NAMESPACE } from '../references/kinds.js';
import { type Attributes, isUnknown } from './attributes.js';
import { NAME_LABEL } from './matching.js';
import { withoutManagers } from './parameters.js';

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

/** `namespaceObject` for a Namespace that is not at hand. `lack` tells why the rest of it is unknown. */
export function knownByName(attributes: Attributes, lack: string): Value {
  const name = isUnknown(attributes, 'namespace') ? FILLED_IN_LATER : attributes.id.namespace;
  const partly = (known: Record<string, Value>): Value =>
    new PartlyKnown(new Map(Object.entries(known)), new Unknown(lack));
  return partly({ metadata: partly({ name, labels: partly({ [NAME_LABEL]: name }) }) });
}

class PartlyKnown extends CelMap {
  constructor(
    private readonly known: ReadonlyMap<Value, Value>,
    override readonly unknown: Unknown,
  ) {
    super();
  }

  get size(): number {
    return this.keys().length;
  }

  keys(): readonly Value[] {
    throw new Unevaluable(this.unknown.message);
  }

  find(key: Value): Value {
    return this.known.get(key) ?? this.unknown;
  }
}
