// A user's rule, made to throw where it would return what is no list of findings, claims or entries.

import type { PathSegment } from '../object/field-path.js';
import type { Finding } from '../object/finding.js';
import type { Json } from '../object/json.js';
import { getOrCreate } from '../object/maps.js';
import type { Claim, Index, Inventory, Rule } from '../object/rule.js';

/** The inventory tells indexes apart by id, and authors who do not know of each other may choose the same. */
export class Indexes {
  readonly #taken: Set<string>;
  readonly #guarded = new Map<Index<Json>, Index<Json>>();

  constructor(earlier: readonly Rule[]) {
    this.#taken = new Set(earlier.flatMap(({ across }) => across?.reads.map(({ id }) => id) ?? []));
  }

  guarded(index: Index<Json>, rule: Rule): Index<Json> {
    return getOrCreate(this.#guarded, index, () => {
      const id = this.#taken.has(index.id) ? `${rule.id}/${index.id}` : index.id;
      this.#taken.add(id);
      return { id, kinds: index.kinds, entries: (object, own) => entriesIn(index.entries(object, own)) };
    });
  }
}

/** An index that nobody fills would answer that there are no such objects. */
function limitedTo(reads: ReadonlyMap<string, Index<Json>>, inventory: Inventory): Inventory {
  const declared = <Fact extends Json>(index: Index<Fact>): Index<Fact> => {
    const found = reads.get(index?.id);
    if (found) return found as Index<Fact>;
    throw new TypeError('answer may read only the indexes of "across.reads"');
  };
  return {
    get: (index, key) => inventory.get(declared(index), key),
    count: (index, key) => inventory.count(declared(index), key),
  };
}

export function guarded(rule: Rule, indexes: Indexes): Rule {
  const { check, claims, across, description, remedy } = rule;
  const reads = new Map(across?.reads.map((index) => [index.id, indexes.guarded(index, rule)]));
  return {
    ...rule,
    description: String(description ?? ''),
    remedy: String(remedy ?? ''),
    check: check && ((object, context) => findingsIn(check.call(rule, object, context), 'check')),
    claims: claims && ((object, context) => claimsIn(claims.call(rule, object, context))),
    across: across && {
      reads: [...reads.values()],
      ask: (object, context) => settled(across.ask(object, context), 'ask'),
      answer: (question, inventory) => findingsIn(across.answer(question, limitedTo(reads, inventory)), 'answer'),
    },
  };
}

function findingsIn(returned: Finding[], from: string): Finding[] {
  return listIn(returned, from).map((finding) => {
    if (typeof finding?.message !== 'string' || !isPath(finding.field ?? []))
      throw new TypeError(`${from} must return findings, such as invalid(['spec', 'replicas'], 'why')`);
    const severity = finding.severity === 'error' || finding.severity === 'warning' ? finding.severity : undefined;
    return { ...finding, type: finding.type ?? 'FieldValueInvalid', field: finding.field ?? [], severity };
  });
}

function claimsIn(returned: Claim[]): Claim[] {
  return listIn(returned, 'claims').map((claim) => {
    if (typeof claim?.key === 'string' && isPath(claim.field)) return claim;
    throw new TypeError("claims must return claims, such as { key: 'text', field: ['spec', 'host'] }");
  });
}

function entriesIn(returned: [string, Json][]): [string, Json][] {
  return listIn(returned, 'entries').map((entry) => {
    if (Array.isArray(entry) && typeof entry[0] === 'string') return entry;
    throw new TypeError("entries must return pairs, such as ['key', fact]");
  });
}

function listIn<Item>(returned: Item[] | undefined, from: string): Item[] {
  const list = settled(returned, from) ?? [];
  if (Array.isArray(list)) return list;
  throw new TypeError(`${from} must return an array`);
}

function settled<Value>(returned: Value, from: string): Value {
  if (!(returned instanceof Promise)) return returned;
  // Nobody waits for it, and its failure would end the process.
  returned.catch(() => {});
  throw new TypeError(`${from} must not be async`);
}

function isPath(field: readonly PathSegment[]): boolean {
  const isSegment = (one: PathSegment): boolean =>
    typeof one === 'object' ? typeof one?.key === 'string' : typeof one === 'string' || typeof one === 'number';
  return Array.isArray(field) && field.every(isSegment);
}
