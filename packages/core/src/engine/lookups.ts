// Works out which objects of a cluster the references need, so that no kind has to be listed whole for them.

import { type Identity, identityKey, type KubeObject, typeOf } from '../object/identity.js';
import { type Json, stringAt } from '../object/json.js';
import { distinctBy } from '../object/maps.js';
import { type KindMatch, matchesKind } from '../object/rule.js';
import { DEFAULT_KUBERNETES_VERSION } from '../release/version.js';
import { REFERENCE_RULES } from '../rules/references/index.js';
import type { Lookup, ReferenceRule } from '../rules/references/reference.js';
import { Ledger, liveHolder } from './ledger.js';

type Objects = readonly { id: Identity; object: KubeObject }[];

/** The objects to fetch, for the references that the input does not settle by itself. `reads` tells which of the rules are on. */
export function lookupsFor(objects: Objects, reads: readonly KindMatch[]): Lookup[] {
  const lookups = unsettled(rulesThatRead(reads), objects).flatMap(({ rule, question }) => rule.lookups(question));
  const given = new Set(objects.map(({ id }) => identityKey(id)));
  return distinctBy(lookups, keyOf).filter((lookup) => !given.has(keyOf(lookup)));
}

/** The listings that could settle what is still open once the lookups have given `found`. An account need not be allowed them. */
export function optionalLookupsFor(
  objects: Objects,
  reads: readonly KindMatch[],
  found: readonly KubeObject[],
): Lookup[] {
  const rules = rulesThatRead(reads).filter(({ lastResort }) => lastResort);
  const stored = found.map((object) => {
    const [namespace, name] = [stringAt(object, 'metadata', 'namespace'), stringAt(object, 'metadata', 'name')];
    return { id: { ...typeOf(object), namespace, name }, object };
  });
  const lookups = unsettled(rules, objects, stored).flatMap(({ rule }) => rule.lastResort ?? []);
  return distinctBy(lookups, keyOf);
}

function rulesThatRead(reads: readonly KindMatch[]): ReferenceRule[] {
  return REFERENCE_RULES.filter(({ across }) =>
    across.reads.every(({ kinds }) => kinds.every((kind) => reads.includes(kind))),
  );
}

function unsettled(
  rules: readonly ReferenceRule[],
  objects: Objects,
  stored: Objects = [],
): { rule: ReferenceRule; question: Json }[] {
  const indexes = [...new Set(rules.flatMap(({ across }) => across.reads))];
  const ledger = new Ledger([]);
  for (const { id, object } of [...stored, ...objects]) {
    const facts = indexes
      .filter(({ kinds }) => matchesKind(kinds, id))
      .flatMap((index) => index.entries(object, id).map(([key, fact]) => ({ index: index.id, key, fact })));
    ledger.add(liveHolder(id), { claims: [], facts });
  }

  return objects.flatMap(({ id, object }) =>
    rules
      .filter(({ checks }) => matchesKind(checks, id))
      .flatMap((rule) => {
        const question = rule.across.ask(object, { id, kubernetesVersion: DEFAULT_KUBERNETES_VERSION, builtIn: false });
        if (question === undefined) return [];
        return ledger.answer(liveHolder(id), [{ rule, question }]).findings.length > 0 ? [{ rule, question }] : [];
      }),
  );
}

function keyOf({ name = '', labelSelector = '', ...place }: Lookup): string {
  return identityKey({ ...place, name: name || `?${labelSelector}` });
}
