// The rules on what an override does to a resource.
import { forbidden, invalid, required } from '../../object/finding.js';
import { listAt, stringAt, valueAt } from '../../object/json.js';
import { defineRule } from '../../object/rule.js';
import { show } from '../../object/show.js';
import { OVERRIDES, overrideRulesOf, patchesOf } from './override.js';

const PROTECTED_FIELDS = ['kind', 'apiVersion', 'status'];
const OPEN_METADATA = ['labels', 'annotations'];

export const overrideType = defineRule({
  id: 'fleet/override-type',
  severity: 'error',
  description: 'A Delete rule has patches, or a JSONPatch rule has none.',
  remedy: 'Give jsonPatchOverrides to every JSONPatch rule, and to no Delete rule.',
  checks: OVERRIDES,
  check: (override) =>
    overrideRulesOf(override).flatMap(({ value, path }) => {
      const type = stringAt(value, 'overrideType') || 'JSONPatch';
      const hasPatches = listAt(value, 'jsonPatchOverrides').length > 0;
      const field = [...path, 'jsonPatchOverrides'];
      if (type === 'Delete' && hasPatches)
        return [forbidden(field, 'a rule of type Delete removes the resource, so it takes no patches')];
      return type === 'JSONPatch' && !hasPatches
        ? [required(field, 'a rule of type JSONPatch, the default, needs at least one patch')]
        : [];
    }),
});

export const patchPath = defineRule({
  id: 'fleet/patch-path',
  severity: 'error',
  description:
    'The path of a patch is malformed, or leads to kind, apiVersion, status, or metadata other than labels and annotations.',
  remedy: 'Write a path such as /spec/replicas or /metadata/labels/team.',
  checks: OVERRIDES,
  check: (override) =>
    patchesOf(override).flatMap(({ value, path }) => {
      const pointer = stringAt(value, 'path');
      const problem = pointerProblem(pointer);
      return problem ? [invalid([...path, 'path'], `the path ${show(pointer)} ${problem}`)] : [];
    }),
});

export const patchValue = defineRule({
  id: 'fleet/patch-value',
  severity: 'error',
  description: 'A remove patch has a value.',
  remedy: 'Drop the value, or use the replace operation.',
  checks: OVERRIDES,
  check: (override) =>
    patchesOf(override)
      .filter(({ value }) => stringAt(value, 'op') === 'remove' && valueAt(value, 'value') !== undefined)
      .map(({ path }) => forbidden([...path, 'value'], 'the remove operation takes no value')),
});

function pointerProblem(pointer: string): string | undefined {
  if (!pointer.startsWith('/')) return 'must start with "/"';
  const segments = pointer.slice(1).split('/');
  const [first = '', second = ''] = segments;
  if (PROTECTED_FIELDS.includes(first)) return `leads to ${first}, which no override may change`;
  if (first === 'metadata' && !OPEN_METADATA.includes(second))
    return 'leads to metadata, where only labels and annotations may change';
  return segments.some((segment) => /^\p{White_Space}*$/u.test(segment)) ? 'has an empty segment' : undefined;
}
