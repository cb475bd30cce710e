// The policies that every test sees join the config. A copy in each test's cluster would be decoded once for each.
import type { Config } from '../../config/config.js';
import { EVERYWHERE } from '../../engine/crd-index.js';
import { decode } from '../../engine/judge.js';
import { CRD, groupKind, identityKey } from '../../object/identity.js';
import { distinctBy, groupBy } from '../../object/maps.js';
import { policyNameOf, policyRules } from '../../rules/policy/index.js';
import { familyWith, isPolicyKind } from '../../rules/policy/kinds.js';
import { mutatingPolicies } from '../../rules/policy/mutating/index.js';
import type { Input } from '../load/load.js';
import type { LoadedObject } from '../load/loaded-file.js';

/** The bound policies, with their bindings, of which no test has a part or another version. */
export function commonPolicies(all: readonly LoadedObject[], setUp: ReadonlySet<LoadedObject>): LoadedObject[] {
  const parts = all.filter(({ id }) => isPolicyKind(id));
  const isBinding = ({ id }: LoadedObject): boolean => familyWith('binding', id) !== undefined;
  const versions = groupBy(parts, ({ id }) => identityKey(id));
  const isCommon = (part: LoadedObject): boolean => setUp.has(part) && versions.get(identityKey(part.id))?.length === 1;
  return [...groupBy(parts, (part) => (isBinding(part) ? policyNameOf(part.written) : part.id.name)).values()]
    .filter((ofPolicy) => ofPolicy.every(isCommon) && ofPolicy.some(isBinding))
    .flat();
}

/** A policy of the config wins over one of its name. One that cannot be decoded is left out, and fails as a test. */
export function withPolicies(
  { rules, crds }: Input,
  config: Config,
  policies: readonly LoadedObject[],
  setUp: ReadonlySet<LoadedObject>,
): Config {
  const definitions = [...setUp].filter(({ id }) => groupKind(id) === CRD);
  const objects = [...policies, ...definitions].flatMap(({ written: object, id }) => {
    const decoded = decode(rules, { from: 'manifest', object, id, crds: crds.visibleFrom(EVERYWHERE) });
    return decoded.isTyped === false ? [] : decoded.object;
  });
  return {
    ...config,
    addedRules: distinctBy([...config.addedRules, ...policyRules(objects)], ({ id }) => id),
    mutatingPolicies: distinctBy([...config.mutatingPolicies, ...mutatingPolicies(objects)], ({ id }) => id),
  };
}
