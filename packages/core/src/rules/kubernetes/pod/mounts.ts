// A container's mounts and block devices, and the volumes that they name.

import { show } from '../../../object/show.js';
import { firstVersionWith } from '../../../release/release.js';
import type { core } from '../../../release/types.js';
import { isDropped } from '../../../schema/built-in/defaults/pod-drops.js';
import {
  all,
  type Check,
  distinct,
  each,
  forbidden,
  oneOf,
  required,
  type Site,
  shape,
  unique,
  uniqueBy,
  unlessFeature,
} from '../checks/index.js';
import { relativePath, withoutParentSteps } from '../storage/paths.js';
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
    bindMountOptions: all(each(oneOf('noexec', 'nodev', 'nosuid')), distinct),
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

const wholeImageOnly = unlessFeature<string>(
  'allowsImageSubPaths',
  forbidden(`for the mount of an image before Kubernetes ${firstVersionWith('allowsImageSubPaths')}`),
);

const ofImage: Check<core.VolumeMount> = shape({
  subPath: wholeImageOnly,
  subPathExpr: wholeImageOnly,
  bindMountOptions: forbidden('for the mount of an image'),
});

function checkMounts({ volumeMounts = [], securityContext }: core.Container, volumes: Volumes, listSite: Site): void {
  for (const [index, entry] of volumeMounts.entries()) {
    if (isDropped(entry)) continue;
    const site = listSite.at(index);
    mount(entry, site);
    if (volumes.get(entry.name ?? '')?.image) ofImage(entry, site);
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
    identify: (entry) => (isDropped(entry) ? undefined : entry.mountPath),
  })(volumeMounts, listSite);
}

const distinctDevices: Check<core.VolumeDevice[]>[] = [uniqueBy('name'), uniqueBy('devicePath')];

function checkDevices(
  { volumeDevices = [], volumeMounts = [] }: core.Container,
  volumes: Volumes,
  listSite: Site,
): void {
  const mounts = volumeMounts.filter((entry) => !isDropped(entry));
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
    else if (!volume.persistentVolumeClaim && !volume.ephemeral)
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

export function volumesByName(spec: core.PodSpec): Volumes {
  const volumes = new Map<string, core.Volume>();
  for (const volume of spec.volumes ?? []) if (volume.name && !isDropped(volume)) volumes.set(volume.name, volume);
  return volumes;
}

export const mounts: Check<core.PodSpec> = (spec, podSite) => {
  const volumes = volumesByName(spec);
  eachContainer(spec, podSite, (container, site) => {
    if (container.volumeMounts) checkMounts(container, volumes, site.at('volumeMounts'));
    if (container.volumeDevices) checkDevices(container, volumes, site.at('volumeDevices'));
  });
};
