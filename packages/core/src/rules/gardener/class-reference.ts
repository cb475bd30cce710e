import { required } from '../../object/finding.js';
import { stringAt } from '../../object/json.js';
import { defineRule } from '../../object/rule.js';
import { MACHINE, MACHINE_DEPLOYMENT, MACHINE_SET } from './kinds.js';

export const classReference = defineRule({
  id: 'gardener/class-reference',
  severity: 'error',
  description: 'A Machine, or the template of a MachineDeployment or MachineSet, does not name its machine class.',
  remedy: 'Give the class both a kind, such as MachineClass, and a name.',
  checks: [MACHINE_DEPLOYMENT, MACHINE_SET, MACHINE],
  check(object) {
    const path = object.kind === MACHINE.kind ? ['spec', 'class'] : ['spec', 'template', 'spec', 'class'];
    return ['kind', 'name']
      .filter((field) => !stringAt(object, ...path, field))
      .map((field) => required([...path, field], `the reference to the machine class needs a ${field}`));
  },
});
