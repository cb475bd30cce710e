// What the rules of this family share.

import type { Identity, KubeObject } from '../../object/identity.js';
import type { Json } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import type { Index, Inventory, KindMatch, Rule } from '../../object/rule.js';
import { show } from '../../object/show.js';

/** A field's path, in a form that a question can hold. */
export type Path = (string | number)[];

/** Objects of a cluster that could settle a question: one by name, or else those of a namespace. */
export interface Lookup extends Pick<Identity, 'group' | 'kind' | 'namespace'> {
  name?: string;
  labelSelector?: string;
}

export interface ReferenceRule<Question extends Json = Json> extends Rule<KubeObject, Question> {
  across: NonNullable<Rule<KubeObject, Question>['across']>;
  lookups(question: Question): Lookup[];
  /** A costly listing that is worth making only if the lookups leave a finding. */
  lastResort?: Lookup;
}

/** What a later step fills in, such as `${NAME}`, `$(NAME)` or `<name>`. No real name holds one of these. */
const PLACEHOLDER = /[${<]/;

const indexedKinds = new WeakSet<KindMatch>();

export function defineReference<Question extends Json>(rule: Omit<ReferenceRule<Question>, 'severity'>): ReferenceRule {
  return { ...rule, severity: 'warning' } as unknown as ReferenceRule;
}

/** Its kinds are copies, so that `isReadForReferences` can tell them from the same kinds in another rule's index. */
export function defineIndex<Fact extends Json>(
  name: string,
  kinds: readonly KindMatch[],
  entries: Index<Fact>['entries'],
): Index<Fact> {
  const copies = kinds.map((kind) => ({ ...kind }));
  for (const copy of copies) indexedKinds.add(copy);
  return { id: `references/${name}`, kinds: copies, entries };
}

/** For an entry of the kinds that the rules read. Such a kind need not be listed whole. */
export function isReadForReferences(read: KindMatch): boolean {
  return indexedKinds.has(read);
}

export function keyOf(namespace: string, name: string): string {
  return `${namespace}/${name}`;
}

export function indexByName<Fact extends Json>(type: KindMatch, factOf: (object: KubeObject) => Fact): Index<Fact> {
  return defineIndex(`${type.kind}.${type.group}`, [type], (object, { namespace, name }) =>
    name ? [[keyOf(namespace, name), factOf(object)]] : [],
  );
}

export function isKnowable(name: string): boolean {
  return name !== '' && !PLACEHOLDER.test(name);
}

/** False also if the kinds could not be read. */
export function lacks(inventory: Inventory, index: Index<Json>, namespace: string, name: string): boolean {
  return inventory.count(index, keyOf(namespace, name)) === 0;
}

export function describeAbsence({ kind }: Pick<KindMatch, 'kind'>, namespace: string, name: string): string {
  return `found no ${kind} ${show(name)}${namespace ? ` in namespace ${show(namespace)}` : ''}`;
}

export function lookupOf({ group, kind }: KindMatch, namespace: string, name: string): Lookup {
  return { group, kind, namespace, name };
}

const LONG_LIST = 32;
const members = new WeakMap<readonly Json[], Set<Json>>();

/** Whether a list among the facts has an item. One object may ask a long list about each of its own many items. */
export function holds<Item extends Json>(fact: readonly Item[], item: Item): boolean {
  return fact.length < LONG_LIST ? fact.includes(item) : getOrCreate(members, fact, () => new Set(fact)).has(item);
}
