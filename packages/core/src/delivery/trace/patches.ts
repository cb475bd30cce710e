// The patches of a kustomization, in each of the ways to give one.
import { documentsIn } from '../../manifest/embedded.js';
import { Written } from '../../manifest/written.js';
import { isReservedGroup } from '../../release/kinds.js';
import { NOTHING, option } from './editing.js';
import type { Folder, Loaded } from './folder.js';
import { patched } from './json-patch.js';
import { changed, groupIn, kindOf, namedBy, type Resource, type Step, selectorOf } from './resource.js';
import { merged, mergeKeysOf } from './strategic-merge.js';

/** @param config has a `path` or the patch itself, and may have a `target` and `options` */
export function patchSteps(config: Written, folder: Folder, inputs: readonly string[]): Step[] {
  const inline = ['patch', 'jsonOp', 'patches'].map((name) => option(config, name)).find(({ value }) => value);
  const patch = inline ? inlineIn(inline) : folder.load(option(config, 'path'));
  return patch ? stepsOf(patch, config, inputs) : [];
}

/** @param entry is a path, or the patch itself */
export function strategicMergeSteps(entry: Written, folder: Folder, inputs: readonly string[]): Step[] {
  return stepsOf(folder.load(entry) ?? inlineIn(entry), NOTHING, inputs);
}

export function inlineIn(text: Written): Loaded {
  return { documents: documentsIn(text) ?? [], inputs: [] };
}

/** Kustomize takes the items of a List for objects of their own. */
export function objectsIn(documents: readonly Written[]): Written[] {
  return documents.flatMap((written) =>
    kindOf({ written }).endsWith('List') && Array.isArray(written.at('items').value)
      ? objectsIn(written.at('items').items())
      : written,
  );
}

function stepsOf({ documents, inputs: own }: Loaded, config: Written, inherited: readonly string[]): Step[] {
  const target = option(config, 'target');
  const isTarget = target.value === undefined ? undefined : selectorOf(target);
  const inputs = [...inherited, ...own];
  return objectsIn(documents).map((patch) => (resources) => {
    const named = isTarget ? undefined : namedBy(patch, resources);
    return resources.flatMap((resource) => {
      if (!(isTarget?.(resource) ?? resource === named)) return resource;
      const written = Array.isArray(patch.value)
        ? patched(resource.written, patch, resource.isFinal === true)
        : mergedInto(resource, patch, option(config, 'options'));
      return written.value === undefined ? [] : changed(resource, written, inputs);
    });
  });
}

/** The patch's own type and name only serve to find its target. */
function mergedInto(resource: Resource, patch: Written, options: Written): Written {
  const { written } = resource;
  const kept = (from: Written, field: string, permission: string): Record<string, Written> =>
    option(options, permission).value === true ? {} : { [field]: from.at(field) };
  const isBuiltIn = isReservedGroup(groupIn(resource));
  const result = merged(written, patch, isBuiltIn ? mergeKeysOf(kindOf(resource)) : () => undefined);
  if (result.value === undefined) return result;
  const old = written.at('metadata');
  const names = { namespace: old.at('namespace'), ...kept(old, 'name', 'allowNameChange') };
  const { value, placeOf } = result.at('metadata').with(names);
  return result.with({
    metadata: new Written(value, (field) => (field.length === 0 ? old.placeOf(field) : placeOf(field))),
    apiVersion: written.at('apiVersion'),
    ...kept(written, 'kind', 'allowKindChange'),
  });
}
