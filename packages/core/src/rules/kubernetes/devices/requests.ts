// The devices that a claim asks for.
import type { resource } from '../../../release/types.js';
import {
  all,
  byField,
  type Check,
  dnsLabel,
  dnsSubdomain,
  each,
  exactlyOneOf,
  forbidden,
  labelValue,
  maxItems,
  oneOf,
  positive,
  qualifiedName,
  required,
  shape,
  uniqueBy,
} from '../checks/index.js';
import { selectors } from './selectors.js';

export const MAX_REQUESTS = 32;

const toleration: Check<resource.DeviceToleration> = shape(
  {
    key: qualifiedName,
    operator: oneOf('Equal', 'Exists'),
    effect: oneOf('NoSchedule', 'NoExecute'),
  },
  byField('operator', {
    Equal: shape({ value: labelValue }),
    Exists: shape({ value: forbidden('when the operator is "Exists"') }),
  }),
);

const demand: Check<resource.ExactDeviceRequest> = shape(
  {
    deviceClassName: required(dnsSubdomain),
    selectors,
    allocationMode: oneOf('ExactCount', 'All'),
    tolerations: each(toleration),
  },
  byField('allocationMode', {
    ExactCount: shape({ count: positive }),
    All: shape({ count: forbidden('when allocationMode is "All"') }),
  }),
);

const alternatives: Check<resource.DeviceSubRequest[]> = all(
  maxItems(8),
  uniqueBy('name'),
  each(shape({ name: required(dnsLabel) }), demand),
);

const request: Check<resource.DeviceRequest> = shape(
  { name: required(dnsLabel), exactly: demand, firstAvailable: alternatives },
  exactlyOneOf('exactly', 'firstAvailable'),
);

export const requests: Check<resource.DeviceRequest[]> = all(maxItems(MAX_REQUESTS), uniqueBy('name'), each(request));
