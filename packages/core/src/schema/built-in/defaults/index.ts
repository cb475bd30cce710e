import type { JsonObject } from '../../../object/json.js';
import { ACCESS_DEFAULTS } from './access.js';
import { ADMISSION_DEFAULTS } from './admission.js';
import { CONFIG_DEFAULTS } from './config.js';
import { CRD_DEFAULTS } from './crd.js';
import type { Defaulter } from './defaulter.js';
import { DEVICES_DEFAULTS } from './devices.js';
import { FLOW_CONTROL_DEFAULTS } from './flow-control.js';
import { NETWORK_DEFAULTS } from './network.js';
import { POD_DEFAULTS } from './pod.js';
import { STORAGE_DEFAULTS } from './storage.js';
import { WORKLOADS_DEFAULTS } from './workloads.js';

const DEFAULTERS = new Map(
  [
    ACCESS_DEFAULTS,
    ADMISSION_DEFAULTS,
    CONFIG_DEFAULTS,
    CRD_DEFAULTS,
    DEVICES_DEFAULTS,
    FLOW_CONTROL_DEFAULTS,
    NETWORK_DEFAULTS,
    POD_DEFAULTS,
    STORAGE_DEFAULTS,
    WORKLOADS_DEFAULTS,
  ].flatMap((defaults) => Object.entries(defaults)),
);

export function defaulterOf(struct: string): Defaulter<JsonObject> | undefined {
  return DEFAULTERS.get(struct) as Defaulter<JsonObject> | undefined;
}
