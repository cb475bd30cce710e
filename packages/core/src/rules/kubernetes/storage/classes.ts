// StorageClass and VolumeAttributesClass.

import { keyProblem } from '../../../object/label-syntax.js';
import type { core, storage } from '../../../release/types.js';
import {
  all,
  type Check,
  distinct,
  each,
  firstOf,
  immutable,
  maxItems,
  oneOf,
  qualifiedName,
  required,
  shape,
  syntax,
  unique,
  uniqueBy,
  unlessEmpty,
} from '../checks/index.js';
import { currentNodeLabel } from '../fields/node-selector.js';

const MAX_PARAMETER_BYTES = 256 * 1024;

const provisioner: Check<string> = firstOf(required(syntax((name) => keyProblem(name.toLowerCase()))), immutable);

const parameters: Check<Record<string, string>> = all(maxItems(512), (map, site) => {
  if (Object.hasOwn(map, '')) site.invalid('a parameter has an empty name; name it, or remove it');
  let size = 0;
  for (const [name, value] of Object.entries(map)) size += Buffer.byteLength(name) + Buffer.byteLength(value);
  if (size > MAX_PARAMETER_BYTES)
    site.tooLong(`the parameters have ${size} bytes, but at most ${MAX_PARAMETER_BYTES} are allowed`);
});

/** A key that is the same for terms that differ only in their order. */
function identityOf({ matchLabelExpressions = [] }: core.TopologySelectorTerm): string | undefined {
  const expressions = matchLabelExpressions.map(({ key, values = [] }) => JSON.stringify([key, values.toSorted()]));
  return expressions.sort().join() || undefined;
}

const topologyTerm: Check<core.TopologySelectorTerm> = shape({
  matchLabelExpressions: required(
    all(
      each(shape({ key: required(all(qualifiedName, currentNodeLabel)), values: required(distinct) })),
      uniqueBy('key'),
    ),
  ),
});

export const storageClass: Check<storage.StorageClass> = shape({
  provisioner,
  parameters: firstOf(parameters, immutable),
  reclaimPolicy: firstOf(unlessEmpty(oneOf('Delete', 'Retain')), immutable),
  volumeBindingMode: firstOf(oneOf('Immediate', 'WaitForFirstConsumer'), immutable),
  allowedTopologies: all(
    each(topologyTerm),
    unique(() => 'this term', { at: 'matchLabelExpressions', identify: identityOf }),
  ),
});

export const volumeAttributesClass: Check<storage.VolumeAttributesClass> = shape({
  driverName: provisioner,
  parameters: firstOf(required(parameters), immutable),
});
