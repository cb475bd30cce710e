// The CEL expressions that choose devices.
import type { resource } from '../../../schema/built-in/types.js';
import { all, type Check, each, maxItems, maxLength, required, shape } from '../checks/index.js';

export const selectors: Check<resource.DeviceSelector[]> = all(
  maxItems(32),
  each(shape({ cel: required(shape({ expression: required(maxLength(10 * 1024)) })) })),
);
