import type { KindMatch } from '../../object/rule.js';

const group = 'machine.sapcloud.io';

export const MACHINE_DEPLOYMENT: KindMatch = { group, kind: 'MachineDeployment', namespaced: true };
export const MACHINE_SET: KindMatch = { group, kind: 'MachineSet', namespaced: true };
export const MACHINE: KindMatch = { group, kind: 'Machine', namespaced: true };
