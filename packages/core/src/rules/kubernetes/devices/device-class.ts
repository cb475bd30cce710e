// DeviceClass.
import type { resource } from '../../../release/types.js';
import { type Check, ifChanged, shape, syntax } from '../checks/index.js';
import { isExtended } from '../fields/resources.js';
import { configurations } from './configuration.js';
import { selectors } from './selectors.js';

const extendedResourceName: Check<string> = syntax((name) =>
  isExtended(name)
    ? undefined
    : 'is not the name of an extended resource, such as example.com/gpu, whose domain must be outside kubernetes.io and not start with "requests."',
);

export const deviceClass: Check<resource.DeviceClass> = shape({
  spec: shape({ selectors: ifChanged(selectors), config: ifChanged(configurations), extendedResourceName }),
});
