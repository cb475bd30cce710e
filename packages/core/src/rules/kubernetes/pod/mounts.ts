// A container's mounts and block devices, and the volumes that they name.

import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { type Check, oneOf, required, type Site, shape, unique, uniqueBy } from '../checks/index.js';
import { relativePath, withoutParentSteps } from '../storage/paths.js';
import { isDroppedVolume } from '../storage/volumes.js';
import { eachContainer } from './each-container.js';
import { describeAbsent } from './unknown-name.js';

type Volumes = ReadonlyMap<string, core.Volume>;

const recursionFits: Check<core.VolumeMount> = ({ recursiveReadOnly, readOnly, mountPropagation = 'None' }, site) => {
  if (recursiveReadOnly !== 'Enabled' && recursiveReadOnly !== 'IfPossible') return;
  const here = site.at('recursiveReadOnly');
  if (!readOnly) here.forbidden(`${show(recursiveReadOnly)} needs "readOnly: true"; add that, or remove this`);
  else if (mountPropagation !== 'None')
    here.forbidden(
      `${show(recursiveReadOnly)} does not go with the mountPropagation ${show(mountPropagation)}; remove one of them`,
    );
};

const mount: Check<core.VolumeMount> = shape(
  {
    name: required(),
    mountPath: required(),
    subPath: relativePath,
    subPathExpr: relativePath,
    mountPropagation: oneOf('None', 'HostToContainer', 'Bidirectional'),
    recursiveReadOnly: oneOf('Disabled', 'IfPossible', 'Enabled'),
  },
  ({ subPath, subPathExpr }, site) => {
    if (subPath && subPathExpr)
      site.at('subPathExpr').invalid('"subPath" and "subPathExpr" exclude each other; keep one of them');
  },
  recursionFits,
);

const device: Check<core.VolumeDevice> = shape({
  name: required(),
  devicePath: required(withoutParentSteps),
});

function isDropped({ name = '' }: core.VolumeMount, volumes: Volumes, { release }: Site): boolean {
  return isDroppedVolume(volumes.get(name), release);
}

function checkMounts({ volumeMounts = [], securityContext }: core.Container, volumes: Volumes, listSite: Site): void {
  for (const [index, entry] of volumeMounts.entries()) {
    if (isDropped(entry, volumes, listSite)) continue;
    const site = listSite.at(index);
    mount(entry, site);
    if (entry.name && !volumes.has(entry.name))
      site.at('name').notFound(describeAbsent('volume', entry.name, volumes.keys()));
    if (entry.mountPropagation === 'Bidirectional' && !securityContext?.privileged)
      site
        .at('mountPropagation')
        .forbidden('"Bidirectional" needs a privileged container; make it one, or use "HostToContainer"');
  }
  if (volumeMounts.length < 2) return;
  unique<core.VolumeMount>(({ mountPath }) => `the mountPath ${show(mountPath)}`, {
    at: 'mountPath',
    identify: (entry) => (isDropped(entry, volumes, listSite) ? undefined : entry.mountPath),
  })(volumeMounts, listSite);
}

const distinctDevices: Check<core.VolumeDevice[]>[] = [uniqueBy('name'), uniqueBy('devicePath')];

function checkDevices(
  { volumeDevices = [], volumeMounts = [] }: core.Container,
  volumes: Volumes,
  listSite: Site,
): void {
  const mounts = volumeMounts.filter((entry) => !isDropped(entry, volumes, listSite));
  const mountedNames = new Set(mounts.map(({ name }) => name));
  const mountedPaths = new Set(mounts.map(({ mountPath }) => mountPath));
  for (const [index, entry] of volumeDevices.entries()) {
    const site = listSite.at(index);
    const { name, devicePath } = entry;
    device(entry, site);
    if (devicePath && mountedPaths.has(devicePath))
      site.at('devicePath').invalid(`a volume is already mounted at ${show(devicePath)}; choose another path`);
    if (!name) continue;
    const volume = volumes.get(name);
    if (!volume) site.at('name').notFound(describeAbsent('volume', name, volumes.keys()));
    else if (volume.image || !(volume.persistentVolumeClaim || volume.ephemeral))
      site
        .at('name')
        .invalid(
          `the volume ${show(name)} cannot be a block device; only a persistentVolumeClaim or ephemeral one can`,
        );
    else if (mountedNames.has(name))
      site
        .at('name')
        .invalid(`the volume ${show(name)} is also in volumeMounts; use it as a device or mount it, not both`);
  }
  for (const check of distinctDevices) check(volumeDevices, listSite);
}

export const mounts: Check<core.PodSpec> = (spec, podSite) => {
  const volumes = new Map<string, core.Volume>();
  for (const volume of spec.volumes ?? []) if (volume.name) volumes.set(volume.name, volume);
  eachContainer(spec, podSite, (container, site) => {
    if (container.volumeMounts) checkMounts(container, volumes, site.at('volumeMounts'));
    if (container.volumeDevices) checkDevices(container, volumes, site.at('volumeDevices'));
  });
};
