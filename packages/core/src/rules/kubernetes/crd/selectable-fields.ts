import { show } from '../../../object/show.js';
import type { apiextensions } from '../../../release/types.js';
import { all, type Check, each, maxItems, required, shape, uniqueBy } from '../checks/index.js';
import { followPath } from './schema/follow-path.js';
import type { Schema } from './schema/nodes.js';

const SELECTABLE_TYPES = new Set(['string', 'boolean', 'integer']);

export const selectableFields: Check<apiextensions.CustomResourceDefinitionVersion> = (version, site) => {
  const root = version.schema?.openAPIV3Schema;
  if (!version.selectableFields || !root) return;
  const check = all<apiextensions.SelectableField[]>(
    each(shape({ jsonPath: required(selectablePathIn(root)) })),
    uniqueBy('jsonPath'),
    maxItems(8),
  );
  check(version.selectableFields, site.at('selectableFields'));
};

function selectablePathIn(root: Schema): Check<string> {
  return (path, site) => {
    const end = followPath(path, root, { allowsBrackets: false });
    if ('problem' in end) site.invalid(`${show(path)} ${end.problem}`);
    else if (/^\.metadata(?:\.|$)/.test(path))
      site.invalid(`${show(path)} is in the metadata, where no field can be made selectable`);
    else if (!SELECTABLE_TYPES.has(end.schema.type ?? ''))
      site.invalid(`${show(path)} must lead to a field of type string, boolean or integer`);
  };
}
