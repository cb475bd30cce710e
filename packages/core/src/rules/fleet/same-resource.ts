import { duplicate, type Finding } from '../../object/finding.js';
import { describeObject, type Identity, type KubeObject } from '../../object/identity.js';
import { distinctBy, groupBy } from '../../object/maps.js';
import { defineRule, type Index, type Inventory } from '../../object/rule.js';
import { listed } from '../../object/show.js';
import { describeResource, keyOf, MAX_OVERRIDES, OVERRIDES, type SelectedResource, targetsOf } from './override.js';

type Spelling = Pick<SelectedResource, 'version' | 'scope'>;

/** `key` is the same for each spelling of a resource, among the overrides that can select it. */
type ResourceSelection = { key: string; path: (string | number)[]; resource: SelectedResource };

const spellingsByResource: Index<Spelling> = {
  id: 'fleet/spellings-by-resource',
  kinds: OVERRIDES,
  entries: (override, id) =>
    selectionsOf(override, id).map(({ key, resource: { version, scope } }) => [key, { version, scope }]),
};

export const sameResource = defineRule<KubeObject, ResourceSelection[]>({
  id: 'fleet/same-resource',
  severity: 'warning',
  description: 'Overrides select one resource under two versions or scopes, which Fleet takes for two resources.',
  remedy: 'Select the resource once, and put all the rules for it in that override.',
  checks: OVERRIDES,
  across: {
    reads: [spellingsByResource],
    ask(override, { id }) {
      const selections = selectionsOf(override, id);
      return selections.length > 0 ? selections : undefined;
    },
    answer(selections, inventory) {
      const findings: Finding[] = [];
      for (const alike of groupBy(selections, ({ key }) => key).values())
        for (const selection of alike) findings.push(...compare(selection, alike[0] ?? selection, inventory));
      return findings;
    },
  },
});

/** Without exact repeats, which are errors of their own. */
function selectionsOf(override: KubeObject, id: Identity): ResourceSelection[] {
  const selections: ResourceSelection[] = [];
  for (const { path, resource } of targetsOf(override)) {
    if (!resource) continue;
    const key = JSON.stringify([id.kind, id.namespace, resource.group, resource.kind, resource.name]);
    selections.push({ key, path: path as ResourceSelection['path'], resource });
  }
  const isRepeated = new Set(selections.map(({ key }) => key)).size < selections.length;
  return isRepeated ? distinctBy(selections, ({ resource }) => keyOf(resource)) : selections;
}

/** `first` is the override's own first selection of that resource. */
function compare(
  { key, path, resource }: ResourceSelection,
  first: ResourceSelection,
  inventory: Inventory,
): Finding[] {
  const count = inventory.count(spellingsByResource, key) ?? 0;
  if (count === 0 && resource === first.resource) return [];
  // So many overrides are an error anyway, and comparing each with each would take quadratic time.
  const isCrowded = count > MAX_OVERRIDES;
  const rivals = (isCrowded ? [] : (inventory.get(spellingsByResource, key) ?? []))
    .map(({ id, fact }) => ({ by: describeObject(id), fact }))
    .sort((a, b) => Number(a.by > b.by) - Number(a.by < b.by));
  const others = [{ by: 'an earlier selector', fact: first.resource }, ...rivals].filter(
    ({ fact }) => fact.version !== resource.version || fact.scope !== resource.scope,
  );
  if (others.length === 0) return [];

  const scopesDiffer = others.some(({ fact }) => fact.scope !== resource.scope);
  const spelt = ({ version, scope }: Spelling): string =>
    `as ${version || 'no version'}${scopesDiffer ? ` with the scope ${scope}` : ''}`;
  const elsewhere = listed(others.map(({ by, fact }) => `by ${by} ${spelt(fact)}`));
  const message = `${describeResource(resource)} is selected here ${spelt(resource)}, but ${elsewhere}`;
  return [{ ...duplicate(path, message), offences: [key] }];
}
