// Works out which objects of a cluster the references need, so that no kind has to be listed whole for them.

import { type Identity, identityKey, type KubeObject } from '../object/identity.js';
import { distinctBy } from '../object/maps.js';
import { type KindMatch, matchesKind } from '../object/rule.js';
import { DEFAULT_KUBERNETES_VERSION } from '../release/version.js';
import { REFERENCE_RULES } from '../rules/references/index.js';
import type { Lookup } from '../rules/references/reference.js';
import { Ledger, liveHolder } from './ledger.js';

/** The objects to fetch, for the references that the input does not settle by itself. `reads` tells which of the rules are on. */
export function lookupsFor(
  objects: readonly { id: Identity; object: KubeObject }[],
  reads: readonly KindMatch[],
): Lookup[] {
  const rules = REFERENCE_RULES.filter(({ across }) =>
    across.reads.every(({ kinds }) => kinds.every((kind) => reads.includes(kind))),
  );
  const indexes = [...new Set(rules.flatMap(({ across }) => across.reads))];
  const ledger = new Ledger([]);
  for (const { id, object } of objects) {
    const facts = indexes
      .filter(({ kinds }) => matchesKind(kinds, id))
      .flatMap((index) => index.entries(object, id).map(([key, fact]) => ({ index: index.id, key, fact })));
    ledger.add(liveHolder(id), { claims: [], facts });
  }

  const lookups = objects.flatMap(({ id, object }) =>
    rules
      .filter(({ checks }) => matchesKind(checks, id))
      .flatMap((rule) => {
        const question = rule.across.ask(object, { id, kubernetesVersion: DEFAULT_KUBERNETES_VERSION, builtIn: false });
        if (question === undefined || ledger.answer(liveHolder(id), [{ rule, question }]).findings.length === 0)
          return [];
        return rule.lookups(question);
      }),
  );
  const given = new Set(objects.map(({ id }) => identityKey(id)));
  const keyOf = ({ name = '', labelSelector = '', ...place }: Lookup): string =>
    identityKey({ ...place, name: name || `?${labelSelector}` });
  return distinctBy(lookups, keyOf).filter((lookup) => !given.has(keyOf(lookup)));
}
