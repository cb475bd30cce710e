// The fields of claims, classes and slices that the server drops while their feature gate is off.
import type { PathSegment } from '../../../object/field-path.js';
import { isObject, type Json, type JsonObject } from '../../../object/json.js';
import type { FeatureGate } from '../../../release/feature-gates.js';
import { type Defaulter, isEmptyList } from './defaulter.js';

/** Paths from the root, in which `*` is each item of a list or value of a map. */
type GatedFields = [gate: FeatureGate, paths: string[]];

interface Place {
  holder: JsonObject;
  field: string;
  path: PathSegment[];
}

const below = (parent: string, ...fields: string[]): string[] => fields.map((field) => `${parent}.${field}`);

const DEVICE = 'spec.devices.*';
const BINDING = below(DEVICE, 'bindingConditions', 'bindingFailureConditions', 'bindsToNode');

const OF_SLICES: GatedFields[] = [
  ['DRADeviceTaints', below(DEVICE, 'taints')],
  [
    'DRAPartitionableDevices',
    [
      ...below('spec', 'perDeviceNodeSelection', 'sharedCounters'),
      ...below(DEVICE, 'allNodes', 'consumesCounters', 'nodeName', 'nodeSelector'),
    ],
  ],
  ['DRADeviceBindingConditions', BINDING],
  ['DRAResourceClaimDeviceStatus', BINDING],
  ['DRAConsumableCapacity', below(DEVICE, 'allowMultipleAllocations', 'capacity.*.requestPolicy')],
  ['DRADeviceCompatibilityGroups', below(DEVICE, 'consumesCounters.*.compatibilityGroups')],
  ['DRANodeAllocatableResources', below(DEVICE, 'nodeAllocatableResourceMappings', 'nodeAllocatableResources')],
  ['DRAListTypeAttributes', below(`${DEVICE}.attributes.*`, 'bools', 'ints', 'strings', 'versions')],
  ['DRAPartitionableDevicesType', ['spec.partitionTypeAttribute']],
  ['DRAOptionalNodeOperations', ['spec.skipNodeOperations']],
];

export const gatedSliceFields: Defaulter<object> = dropGated(OF_SLICES);
export const gatedClassFields: Defaulter<object> = dropGated([['DRAExtendedResource', ['spec.extendedResourceName']]]);

/** `spec` is the path of the claim's spec. */
export function gatedClaimFields(spec: string): Defaulter<object> {
  return (object, context) => {
    const request = `${spec}.devices.requests.*`;
    const inDemands = (field: string): string[] => below(request, `exactly.${field}`, `firstAvailable.*.${field}`);
    const ifDropped = (paths: string[]): string[] =>
      context.release.has('dropsDisabledDeviceClaimFields') ? paths : [];
    dropGated([
      ['DRAPrioritizedList', below(request, 'firstAvailable')],
      ['DRADeviceTaints', ifDropped(inDemands('tolerations'))],
      ['DRAAdminAccess', below(request, 'exactly.adminAccess')],
      [
        'DRAConsumableCapacity',
        [...inDemands('capacity'), ...ifDropped([`${spec}.devices.constraints.*.distinctAttribute`])],
      ],
      ['DRADerivedAttributes', inDemands('derivedAttributes')],
    ])(object, context);
  };
}

function dropGated(table: GatedFields[]): Defaulter<object> {
  return (object, context) => {
    for (const [gate, paths] of table) {
      if (context.release.has(gate)) continue;
      for (const { holder, field, path } of paths.flatMap((path) => placesAt(object as Json, path.split('.'), [])))
        if (isEmptyList(holder[field]) || context.drops(gate, ...path)) delete holder[field];
    }
  };
}

function placesAt(value: Json | undefined, [step = '', ...rest]: string[], path: PathSegment[]): Place[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => placesAt(item, rest, [...path, index]));
  if (!isObject(value)) return [];
  if (step === '*') return Object.entries(value).flatMap(([key, member]) => placesAt(member, rest, [...path, { key }]));
  if (rest.length > 0) return placesAt(value[step], rest, [...path, step]);
  return value[step] === undefined ? [] : [{ holder: value, field: step, path: [...path, step] }];
}
