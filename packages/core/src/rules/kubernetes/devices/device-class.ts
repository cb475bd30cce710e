import type { resource } from '../../../release/types.js';
import { about, type Check, shape } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { configurations } from './configuration.js';
import { selectors } from './selectors.js';

export const deviceClass: Check<resource.DeviceClass> = about(
  subjects.devices,
  shape({ spec: shape({ selectors, config: configurations }) }),
);
