// ResourceSlice. Its alpha fields have been dropped by now, so they have no checks.
import type { core, resource } from '../../../release/types.js';
import {
  all,
  type Check,
  dnsLabel,
  dnsSubdomain,
  each,
  eachEntry,
  exactlyOneOf,
  firstOf,
  immutable,
  matching,
  maxItems,
  maxLength,
  nonNegative,
  positive,
  required,
  shape,
  uniqueBy,
} from '../checks/index.js';
import { nodeSelector } from '../fields/node-selector.js';
import { attributeName, driverName, poolName } from './names.js';

const MAX_TRAITS = 32;

const NUMBER = '(?:0|[1-9]\\d*)';
const PRERELEASE = `(?:${NUMBER}|\\d*[a-z-][a-z\\d-]*)`;
const BUILD = '[a-z\\d-]+';
const SEMVER = new RegExp(
  `^${NUMBER}(?:\\.${NUMBER}){2}(?:-${PRERELEASE}(?:\\.${PRERELEASE})*)?(?:\\+${BUILD}(?:\\.${BUILD})*)?$`,
  'i',
);

const attribute: Check<resource.DeviceAttribute> = shape(
  { string: maxLength(64), version: firstOf(maxLength(64), matching(SEMVER, 'a semantic version, such as 1.2.0')) },
  exactlyOneOf('string', 'int', 'bool', 'version'),
);

const fewTraits: Check<resource.Device> = ({ attributes = {}, capacity = {} }, site) => {
  const count = Object.keys(attributes).length + Object.keys(capacity).length;
  if (count > MAX_TRAITS)
    site.invalid(`the device has ${count} attributes and capacities, but at most ${MAX_TRAITS} are allowed together`);
};

const device: Check<resource.Device> = shape(
  {
    name: required(dnsLabel),
    attributes: eachEntry({ key: attributeName, value: attribute }),
    capacity: eachEntry({ key: attributeName }),
  },
  fewTraits,
);

const oneTerm: Check<core.NodeSelector> = ({ nodeSelectorTerms = [] }, site) => {
  if (nodeSelectorTerms.length !== 1)
    site.at('nodeSelectorTerms').invalid(`the selector has ${nodeSelectorTerms.length} terms, but must have just one`);
};

const onlyTrue: Check<boolean> = (value, site) => {
  if (!value) site.invalid('the value can only be true; remove the field instead');
};

const placement: Check<resource.ResourceSliceSpec> = firstOf(
  shape({ nodeName: all(dnsSubdomain, immutable), nodeSelector: firstOf(nodeSelector, oneTerm), allNodes: onlyTrue }),
  exactlyOneOf('nodeName', 'nodeSelector', 'allNodes'),
);

const spec: Check<resource.ResourceSliceSpec> = shape(
  {
    driver: firstOf(required(driverName), immutable),
    pool: shape({
      name: firstOf(required(poolName), immutable),
      generation: nonNegative,
      resourceSliceCount: required(positive),
    }),
    devices: all(maxItems(128), uniqueBy('name'), each(device)),
  },
  placement,
);

export const slice: Check<resource.ResourceSlice> = shape({ spec });
