// The rules on how a MachineDeployment replaces its machines.
import { type Finding, invalid, notSupported, required } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { isInt32, type Json, stringAt, valueAt } from '../../object/json.js';
import { defineRule } from '../../object/rule.js';
import { listed, show } from '../../object/show.js';
import { MACHINE_DEPLOYMENT } from './kinds.js';

const TYPE = ['spec', 'strategy', 'type'];
const IN_PLACE = 'InPlaceUpdate';
const TYPES = ['RollingUpdate', 'Recreate', IN_PLACE];
const PARAMETER_BLOCKS = new Map([
  ['RollingUpdate', 'rollingUpdate'],
  [IN_PLACE, 'inPlaceUpdate'],
]);

export const strategyType = defineRule({
  id: 'gardener/strategy-type',
  severity: 'error',
  description: "A MachineDeployment's strategy type is missing or unknown. There is no default.",
  remedy: `Set spec.strategy.type to ${listed(TYPES, 'or')}.`,
  checks: [MACHINE_DEPLOYMENT],
  check: (deployment) => checkChoice(deployment, TYPE, TYPES),
});

export const noInPlaceUpdate = defineRule({
  id: 'gardener/no-in-place-update',
  severity: 'ignore',
  description: 'A MachineDeployment uses InPlaceUpdate, which machine-controller-manager has only since February 2025.',
  remedy: 'Use RollingUpdate or Recreate.',
  checks: [MACHINE_DEPLOYMENT],
  check: (deployment) =>
    stringAt(deployment, ...TYPE) === IN_PLACE ? [notSupported(TYPE, `the type ${IN_PLACE} is not allowed here`)] : [],
});

export const strategyParameters = defineRule({
  id: 'gardener/strategy-parameters',
  severity: 'error',
  description: 'A rolling or in-place strategy lacks its parameters, or has one that is not valid.',
  remedy: 'Give both maxUnavailable and maxSurge, and for an in-place update also orchestrationType.',
  checks: [MACHINE_DEPLOYMENT],
  check(deployment) {
    const type = stringAt(deployment, ...TYPE);
    const block = PARAMETER_BLOCKS.get(type);
    if (!block) return [];
    const path = ['spec', 'strategy', block];
    if (valueAt(deployment, ...path) === undefined) return [required(path, `the type ${type} needs ${block}`)];
    return [
      ...['maxUnavailable', 'maxSurge'].flatMap((field) => checkAmount(deployment, [...path, field])),
      ...(type === IN_PLACE ? checkChoice(deployment, [...path, 'orchestrationType'], ['Auto', 'Manual']) : []),
    ];
  },
});

function checkChoice(deployment: KubeObject, path: string[], choices: string[]): Finding[] {
  const value = valueAt(deployment, ...path) ?? '';
  const demand = `must be ${listed(choices, 'or')}`;
  if (value === '') return [required(path, `${path.at(-1)} is missing, and ${demand}`)];
  return choices.some((choice) => choice === value)
    ? []
    : [notSupported(path, `${path.at(-1)} is ${show(value)}, but ${demand}`)];
}

function checkAmount(deployment: KubeObject, path: string[]): Finding[] {
  const value = valueAt(deployment, ...path);
  if (value === undefined) return [required(path, `${path.at(-1)} is missing, and has no default`)];
  if (isAmount(value, valueAt(deployment, 'spec', 'replicas'))) return [];
  return [
    invalid(path, `${show(value)} is neither an unquoted integer nor a whole percentage such as "25%", within 32 bits`),
  ];
}

function isAmount(value: Json, replicas: Json | undefined): boolean {
  if (typeof value !== 'string') return isInt32(value);
  return (
    /^[+-]?\d+%$/.test(value) &&
    isInt32(Math.ceil((Number(value.slice(0, -1)) * (isInt32(replicas) ? replicas : 0)) / 100))
  );
}
