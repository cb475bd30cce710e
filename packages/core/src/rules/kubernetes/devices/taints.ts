// The taints of devices, what tolerates them, and DeviceTaintRule.
import type { resource } from '../../../release/types.js';
import {
  all,
  byField,
  type Check,
  dnsLabel,
  each,
  forbidden,
  ifChanged,
  ifFeature,
  labelValue,
  maxItems,
  oneOf,
  qualifiedName,
  required,
  shape,
} from '../checks/index.js';
import { driverName, poolName } from './names.js';

const effect: Check<string> = ifFeature(
  'extendsDeviceTaints',
  oneOf('NoSchedule', 'NoExecute', 'None'),
  oneOf('NoSchedule', 'NoExecute'),
);

const TAINT_FIELDS = { key: required<string>(qualifiedName), value: labelValue, effect: required<string>(effect) };

export const taints: Check<resource.DeviceTaint[]> = ifChanged(
  all(ifFeature('extendsDeviceTaints', maxItems(16), maxItems(4)), each(shape(TAINT_FIELDS))),
);

export const toleration: Check<resource.DeviceToleration> = shape(
  { key: qualifiedName, operator: oneOf('Equal', 'Exists'), effect },
  byField('operator', {
    Equal: shape({ value: labelValue }),
    Exists: shape({ value: forbidden('when the operator is "Exists"') }),
  }),
);

export const taintRule: Check<resource.DeviceTaintRule> = shape({
  spec: shape({
    deviceSelector: shape({ driver: driverName, pool: poolName, device: dnsLabel }),
    // A newer server may have stored an effect that this one does not know.
    taint: shape({ ...TAINT_FIELDS, effect: required(ifChanged(effect)) }),
  }),
});
