// What a pod loses to gates that are off, where that is more than a field left out.
import type { PathSegment } from '../../../object/field-path.js';
import type { core } from '../../../release/types.js';
import type { Defaulter } from './defaulter.js';

const CONTAINER_LISTS = ['initContainers', 'containers', 'ephemeralContainers'] as const;

const droppedItems = new WeakSet<core.Volume | core.VolumeMount>();

/** A dropped volume or mount stays in its list, so that findings on the others have the manifest's indexes. */
export function isDropped(item: core.Volume | core.VolumeMount): boolean {
  return droppedItems.has(item);
}

/** Without the dropped volumes and mounts, nor those that `isLeftOut` chooses. */
export function withKeptVolumes(spec: core.PodSpec, isLeftOut = (_name?: string): boolean => false): core.PodSpec {
  const isKept = (item: core.Volume | core.VolumeMount): boolean => !isDropped(item) && !isLeftOut(item.name);
  const withKeptMounts = (container: core.Container): core.Container => ({
    ...container,
    volumeMounts: container.volumeMounts?.filter(isKept),
  });
  return {
    ...spec,
    volumes: spec.volumes?.filter(isKept),
    containers: spec.containers?.map(withKeptMounts),
    initContainers: spec.initContainers?.map(withKeptMounts),
  };
}

export const dropImageVolumes: Defaulter<core.PodSpec> = (spec, context) => {
  if (!spec.volumes || context.release.has('ImageVolume')) return;
  const names = new Set<string | undefined>();
  function drop(item: core.Volume | core.VolumeMount, ...path: PathSegment[]): void {
    if (!context.drops('ImageVolume', ...path)) return;
    droppedItems.add(item);
    names.add(item.name);
  }
  for (const [index, volume] of spec.volumes.entries()) if (volume.image) drop(volume, 'volumes', index);
  if (names.size === 0) return;
  for (const list of CONTAINER_LISTS)
    for (const [owner, { volumeMounts = [] }] of (spec[list] ?? []).entries())
      for (const [index, mount] of volumeMounts.entries())
        if (names.has(mount.name)) drop(mount, list, owner, 'volumeMounts', index);
};

/** A release that does not know ContainerRestartRules refuses these policies. One that has it off drops them. */
export const dropRestartPolicies: Defaulter<core.PodSpec> = (spec, context) => {
  const knowsRules = context.release.knows('ContainerRestartRules');
  for (const list of CONTAINER_LISTS)
    spec[list]?.forEach((container, index) => {
      if (container.restartPolicy === undefined) return;
      const isInit = list === 'initContainers';
      const needsRules = knowsRules && !(isInit && container.restartPolicy === 'Always');
      if (!needsRules && !isInit) return;
      const gate = needsRules ? 'ContainerRestartRules' : 'SidecarContainers';
      if (context.drops(gate, list, index, 'restartPolicy')) delete container.restartPolicy;
    });
};

export const dropFromLifecycle: Defaulter<core.Container> = (container, context) => {
  const { lifecycle } = container;
  if (!lifecycle) return;
  const prunes = context.release.has('dropsEmptiedHooks') && !context.release.has('PodLifecycleSleepAction');
  for (const name of ['postStart', 'preStop'] as const) {
    const hook = lifecycle[name];
    if (!hook?.sleep || !context.drops('PodLifecycleSleepAction', 'lifecycle', name, 'sleep')) continue;
    delete hook.sleep;
    if (prunes && !hook.exec && !hook.httpGet && !hook.tcpSocket) delete lifecycle[name];
  }
  const losesSignal =
    lifecycle.stopSignal !== undefined && context.drops('ContainerStopSignals', 'lifecycle', 'stopSignal');
  if (losesSignal) delete lifecycle.stopSignal;
  if ((prunes || losesSignal) && Object.keys(lifecycle).length === 0) delete container.lifecycle;
};

/** Those of a whole pod's resources stay, and are refused. */
export const dropClaimUses: Defaulter<core.Container> = ({ resources }, context) => {
  if (resources.claims?.length && context.drops('DynamicResourceAllocation', 'resources', 'claims'))
    delete resources.claims;
};

export const resetProcMount: Defaulter<core.SecurityContext> = (security, context) => {
  const { procMount = 'Default' } = security;
  if (procMount !== 'Default' && context.drops('ProcMountType', 'procMount')) security.procMount = 'Default';
};
