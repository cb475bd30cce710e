// Where a workload keeps its pod, and the parts of it that name other objects.
import type { KubeObject } from '../../object/identity.js';
import { type Json, type JsonObject, listAt, objectAt, stringAt } from '../../object/json.js';
import type { Path } from './reference.js';

export interface Part {
  value: Json;
  path: Path;
}

const TEMPLATE_PATHS = new Map([
  ['Pod', []],
  ['PodTemplate', ['template']],
  ['CronJob', ['spec', 'jobTemplate', 'spec', 'template']],
]);
const USUAL_TEMPLATE_PATH = ['spec', 'template'];
const CONTAINER_LISTS = ['initContainers', 'containers', 'ephemeralContainers'];

const templatePathOf = ({ kind }: KubeObject): string[] => TEMPLATE_PATHS.get(kind) ?? USUAL_TEMPLATE_PATH;

export function podTemplateOf(workload: KubeObject): JsonObject {
  return objectAt(workload, ...templatePathOf(workload));
}

export function podSpecOf(workload: KubeObject): Part {
  return { value: objectAt(podTemplateOf(workload), 'spec'), path: [...templatePathOf(workload), 'spec'] };
}

export function itemsOf({ value, path }: Part, ...keys: string[]): Part[] {
  return listAt(value, ...keys).map((item, index) => ({ value: item, path: [...path, ...keys, index] }));
}

export function containersOf(workload: KubeObject): Part[] {
  const spec = podSpecOf(workload);
  return CONTAINER_LISTS.flatMap((list) => itemsOf(spec, list));
}

export function claimTemplateNamesOf(workload: KubeObject): string[] {
  return listAt(workload, 'spec', 'volumeClaimTemplates').map((claim) => stringAt(claim, 'metadata', 'name'));
}

/** Without those that a StatefulSet replaces with a claim of the same name. */
export function volumesOf(workload: KubeObject): Part[] {
  const replaced = new Set(claimTemplateNamesOf(workload));
  return itemsOf(podSpecOf(workload), 'volumes').filter(({ value }) => !replaced.has(stringAt(value, 'name')));
}
