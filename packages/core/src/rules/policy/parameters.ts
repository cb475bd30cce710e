// The parameters that a binding selects: from the policies' own files, and from the inventory.
import { type LabelSelector, parseSelector, type Selector } from '../../labels/selector.js';
import { applyEdits } from '../../object/edit.js';
import { groupKind, type Identity, identityOf, type KubeObject, typeOf } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import type { Index, Inventory } from '../../object/rule.js';
import { show } from '../../object/show.js';
import type { Surroundings } from '../../object/surroundings.js';
import type { admissionregistration } from '../../release/types.js';
import type { Attributes } from './attributes.js';
import { labelsOf } from './matching.js';

export interface ParameterKind {
  apiVersion: string;
  kind: string;
  /** Undefined with no CRD at hand. */
  namespaced: boolean | undefined;
}

/** Only a policy that the input delivers has one. */
export interface Delivery {
  /** Why the cluster may not get it. */
  doubt?: string;
  /** The policy or a binding is not known to exist already. */
  mayBeNew: boolean;
}

export type ParameterSelection =
  /** `restsOn` tells why the cluster may have others. */
  | { params: KubeObject[]; restsOn?: string }
  /** The failure policy decides. */
  | { problem: string }
  | { doubt: string };

export class Parameters {
  /** Undefined if the policies' files settle it. */
  readonly index: Index<KubeObject> | undefined;
  readonly #selector: Selector;
  readonly #supplied: readonly KubeObject[];

  constructor(
    id: string,
    private readonly kind: ParameterKind,
    private readonly ref: admissionregistration.ParamRef,
    supplied: readonly KubeObject[],
    /** Something that is not at hand may create a parameter, so the lack of one is no certain fault. */
    private readonly mayBeSupplied = false,
  ) {
    this.#selector = parseSelector(ref.selector as LabelSelector | undefined);
    const type = typeOf(kind);
    this.#supplied = supplied.filter((object) => this.#selects(object, identityOf(object)));
    const isSettled = ref.name && this.#supplied.some((object) => this.#homeOf(object) === (ref.namespace ?? ''));
    this.index = isSettled
      ? undefined
      : {
          id,
          kinds: [type],
          entries: (object, own) => (this.#selects(object, own) ? [[own.namespace, withoutManagers(object)]] : []),
        };
  }

  select(attributes: Attributes, inventory: Inventory | undefined): ParameterSelection {
    return this.#select(attributes, (homes) => this.#storedIn(homes, attributes, inventory));
  }

  selectAround(attributes: Attributes, surroundings: Surroundings): ParameterSelection {
    const { name } = this.ref;
    const type = typeOf(this.kind);
    let restsOn: string | undefined;
    const selection = this.#select(attributes, (homes) => {
      const found = homes
        .flatMap((home) => (name ? (surroundings.get(type, home, name) ?? []) : surroundings.list(type, home)))
        .filter(({ object, id }) => this.#selects(object, id));
      restsOn = found.find(({ doubt }) => doubt)?.doubt;
      return found.map(({ object }) => object);
    });
    return restsOn && 'params' in selection ? { ...selection, restsOn } : selection;
  }

  #select(attributes: Attributes, storedIn: (homes: string[]) => KubeObject[] | undefined): ParameterSelection {
    const { kind, ref } = this;
    const namespace = kind.namespaced === false ? '' : ref.namespace || attributes.id.namespace;
    if (kind.namespaced === false && ref.namespace)
      return { problem: `paramRef has a namespace, but a ${kind.kind} has none` };
    if (kind.namespaced && !namespace)
      return { problem: `paramRef has no namespace in which to find the ${kind.kind}, and neither has this object` };

    const homes = kind.namespaced === undefined ? [...new Set([namespace, ''])] : [namespace];
    const supplied = this.#supplied.filter((object) => homes.includes(this.#homeOf(object)));
    const stored = ref.name && supplied.length > 0 ? [] : storedIn(homes);
    if (!stored) return { doubt: `the objects of the kind ${kind.kind}, its parameters, could not be read` };
    const params = [
      ...new Map([...stored, ...supplied].map((one) => [stringAt(one, 'metadata', 'name'), one])).values(),
    ];
    if (params.length > 0 || ref.parameterNotFoundAction === 'Allow') return { params };
    const wanted = ref.name ? `named ${show(ref.name)}` : `that matches ${show(this.#selector.toString())}`;
    const where = namespace ? ` in namespace ${namespace}` : '';
    if (this.mayBeSupplied)
      return { doubt: `its parameter, a ${kind.kind} ${wanted}${where}, is not at hand; supply it with --existing` };
    return { problem: `its parameter is missing: there is no ${kind.kind} ${wanted}${where}` };
  }

  #storedIn(
    homes: string[],
    { id, object, old }: Attributes,
    inventory: Inventory | undefined,
  ): KubeObject[] | undefined {
    const { index } = this;
    const found = homes.map((home) => (index ? inventory?.get(index, home) : []));
    if (found.includes(undefined)) return undefined;
    // The inventory leaves out the object that asks, and that may be a parameter itself.
    const own = old ?? object;
    const itself = own && homes.includes(id.namespace) && this.#selects(own, id) ? [own] : [];
    return [...found.flatMap((entries) => entries?.map(({ fact }) => fact) ?? []), ...itself];
  }

  #selects(object: KubeObject, id: Identity): boolean {
    const { name, namespace } = this.ref;
    if (groupKind(id) !== groupKind(typeOf(this.kind))) return false;
    if (namespace && id.namespace && id.namespace !== namespace) return false;
    return name ? id.name === name : this.#selector.matches(labelsOf(object));
  }

  /** A parameter that names no namespace is taken to be applied where the binding looks for it. */
  #homeOf(supplied: KubeObject): string {
    if (this.kind.namespaced === false) return '';
    return stringAt(supplied, 'metadata', 'namespace') || this.ref.namespace || (this.kind.namespaced ? 'default' : '');
  }
}

/** The managedFields are most of an object's size, and change with every write. */
export function withoutManagers(object: KubeObject): KubeObject {
  return applyEdits(object, [{ path: ['metadata', 'managedFields'], value: undefined }]);
}
