// A device of a ResourceSlice.
import { show } from '../../../object/show.js';
import type { resource } from '../../../release/types.js';
import {
  all,
  type Check,
  distinct,
  dnsLabel,
  each,
  isSet,
  maxItems,
  qualifiedName,
  required,
  shape,
  when,
} from '../checks/index.js';
import { attributes } from './attributes.js';
import { capacities } from './capacity.js';
import { consumptions } from './counters.js';
import { nodeResources } from './node-resources.js';
import { taints } from './taints.js';

const MAX_TRAITS = 32;

const fewTraits: Check<resource.Device> = (value, site) => {
  const count = Object.keys(value.attributes ?? {}).length + Object.keys(value.capacity ?? {}).length;
  if (count > MAX_TRAITS)
    site.invalid(`the device has ${count} attributes and capacities, but at most ${MAX_TRAITS} are allowed together`);
};

const conditionTypes: Check<string[]> = required(
  all(maxItems(4), distinct, each(qualifiedName)),
  '"bindingConditions" and "bindingFailureConditions" go together',
);

const disjointConditions: Check<resource.Device> = ({ bindingConditions, bindingFailureConditions = [] }, site) => {
  const successes = new Set(bindingConditions);
  for (const [index, type] of bindingFailureConditions.entries())
    if (successes.has(type))
      site.at('bindingFailureConditions', index).invalid(`${show(type)} is in "bindingConditions" too; remove one`);
};

const binding: Check<resource.Device> = when(
  ({ bindingConditions, bindingFailureConditions }) => isSet(bindingConditions) || isSet(bindingFailureConditions),
  shape({ bindingConditions: conditionTypes, bindingFailureConditions: conditionTypes }, disjointConditions),
);

export const device: Check<resource.Device> = shape(
  { name: required(dnsLabel), attributes, taints, consumesCounters: consumptions },
  capacities,
  fewTraits,
  binding,
  nodeResources,
);
