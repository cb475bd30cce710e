// The rules on what an override selects.
import { duplicate, forbidden, required } from '../../object/finding.js';
import { type Claim, defineRule } from '../../object/rule.js';
import { describeResource, keyOf, OVERRIDES, targetsOf } from './override.js';

export const selectByName = defineRule({
  id: 'fleet/select-by-name',
  severity: 'error',
  description: 'An override selects a resource by labels, or gives no name.',
  remedy: 'List each resource by its name, and remove any labelSelector.',
  checks: OVERRIDES,
  check: (override) =>
    targetsOf(override).flatMap(({ path, selectsByLabels, resource }) => {
      if (selectsByLabels)
        return [forbidden([...path, 'labelSelector'], 'an override cannot select resources by their labels')];
      return resource ? [] : [required([...path, 'name'], 'this selector needs the name of the resource to override')];
    }),
});

export const duplicateSelector = defineRule({
  id: 'fleet/duplicate-selector',
  severity: 'error',
  description: 'An override selects the same group, version, kind and name twice, in the same scope.',
  remedy: 'Remove the repeated selector.',
  checks: OVERRIDES,
  check(override) {
    const seen = new Set<string>();
    return targetsOf(override).flatMap(({ path, resource }) => {
      if (!resource || seen.size < seen.add(keyOf(resource)).size) return [];
      const message = `an earlier selector of this override already selects ${describeResource(resource)}`;
      return [{ ...duplicate(path, message), offences: [keyOf(resource)] }];
    });
  },
});

export const oneOverridePerResource = defineRule({
  id: 'fleet/one-override-per-resource',
  severity: 'error',
  description:
    'Two ClusterResourceOverrides, or two ResourceOverrides of one namespace, select the same resource in the same version and scope.',
  remedy: 'Move the rules for that resource into one override.',
  checks: OVERRIDES,
  claims: (override, { id }) =>
    targetsOf(override).flatMap(({ path, resource }): Claim[] => {
      if (!resource) return [];
      const key = `${id.kind}/${id.namespace}/${keyOf(resource)}`;
      return [{ key, field: path, subject: describeResource(resource), kinds: [id] }];
    }),
});
