import { invalid } from '../../object/finding.js';
import { isNumeric, valueAt } from '../../object/json.js';
import { defineRule } from '../../object/rule.js';
import { MACHINE_DEPLOYMENT, MACHINE_SET } from './kinds.js';

export const replicas = defineRule({
  id: 'gardener/replicas',
  severity: 'error',
  description: 'A MachineDeployment or MachineSet has a negative number of replicas.',
  remedy: 'Set replicas to 0 or more.',
  checks: [MACHINE_DEPLOYMENT, MACHINE_SET],
  check(object) {
    const count = valueAt(object, 'spec', 'replicas');
    return isNumeric(count) && count < 0
      ? [invalid(['spec', 'replicas'], `replicas is ${count}, but cannot be below 0`)]
      : [];
  },
});
