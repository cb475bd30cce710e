// Where a workload keeps its pod, and the parts of it that name other objects.
import type { KubeObject } from '../../object/identity.js';
import { follow, type Json, listAt, stringAt } from '../../object/json.js';
import type { Path } from './reference.js';

/** A value inside an object. Its path is built on demand, since most parts name no other object. */
export class Part {
  constructor(
    readonly value: Json | undefined,
    private readonly way: Readonly<Path> = [],
    private readonly parent?: Part,
    private readonly index?: number,
  ) {}

  get path(): Path {
    return (this.parent?.path ?? []).concat(this.way, this.index ?? []);
  }

  /** Undefined if nothing is there. */
  at(...way: string[]): Part | undefined {
    const value = follow(this.value, way);
    return value === undefined ? undefined : new Part(value, way, this);
  }

  items(...way: string[]): Part[] {
    const list = follow(this.value, way);
    return Array.isArray(list) ? list.map((item, index) => new Part(item, way, this, index)) : [];
  }
}

const TEMPLATE_PATHS = new Map([
  ['Pod', []],
  ['PodTemplate', ['template']],
  ['CronJob', ['spec', 'jobTemplate', 'spec', 'template']],
]);
const USUAL_TEMPLATE_PATH = ['spec', 'template'];
const SPEC = ['spec'];

export function podTemplateOf(workload: KubeObject): Part {
  const way = TEMPLATE_PATHS.get(workload.kind) ?? USUAL_TEMPLATE_PATH;
  return new Part(follow(workload, way), way);
}

export function podSpecOf(workload: KubeObject): Part {
  const template = podTemplateOf(workload);
  return new Part(follow(template.value, SPEC), SPEC, template);
}

export function containersOf(spec: Part): Part[] {
  return spec.items('initContainers').concat(spec.items('containers'), spec.items('ephemeralContainers'));
}

export function claimTemplateNamesOf(workload: KubeObject): string[] {
  return listAt(workload, 'spec', 'volumeClaimTemplates').map((claim) => stringAt(claim, 'metadata', 'name'));
}

/** Without those that a StatefulSet replaces with a claim of the same name. */
export function volumesOf(workload: KubeObject, spec = podSpecOf(workload)): Part[] {
  const volumes = spec.items('volumes');
  const claimed = volumes.length > 0 ? claimTemplateNamesOf(workload) : [];
  if (claimed.length === 0) return volumes;
  const replaced = new Set(claimed);
  return volumes.filter(({ value }) => !replaced.has(stringAt(value, 'name')));
}
