// The volumes whose files the kubelet writes: from a Secret, a ConfigMap, the pod's own fields, or several of them.
import type { PathSegment } from '../../../object/field-path.js';
import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  atMostOneOf,
  between,
  type Check,
  each,
  exactlyOneOf,
  firstOf,
  ifFeature,
  ratcheted,
  required,
  type Site,
  shape,
} from '../checks/index.js';
import { volumeFieldRef, volumeResourceFieldRef } from '../fields/downward.js';
import { userOrGroupId } from '../fields/ids.js';
import { CERTIFICATE_PATHS, clusterTrustBundle, podCertificate } from './certificate-files.js';
import { filePath } from './paths.js';

const WITH_ITEMS = ['secret', 'configMap', 'downwardAPI'] as const;
const PROJECTIONS = [...WITH_ITEMS, 'serviceAccountToken', 'clusterTrustBundle', 'podCertificate'] as const;

interface File {
  path: string;
  /** The way from the volume's source to the field that holds the path. */
  place: PathSegment[];
}

/** In seconds. */
export const tokenLifetime: Check<number | bigint> = between(600, 2 ** 32);

export function modeUpTo(max: number): Check<number> {
  return (mode, site) => {
    if (mode >= 0 && mode <= max) return;
    const isOctal = /^[0-7]{3,}$/.test(String(mode)) && Number.parseInt(String(mode), 8) <= max;
    const advice = isOctal ? `; for the octal mode, write 0${mode}` : '';
    site.invalid(`the mode is ${mode}, but must be from 0 to ${max}, which is 0${max.toString(8)} in octal${advice}`);
  };
}

const ofFile = { path: required<string>(filePath), mode: modeUpTo(0o777), user: userOrGroupId };
const ofAllFiles = { defaultMode: ofFile.mode, defaultUser: userOrGroupId };

const keyItems: Check<core.KeyToPath[]> = each(shape({ key: required(), ...ofFile }));

const downwardItems: Check<core.DownwardAPIVolumeFile[]> = each(
  shape(
    { ...ofFile, fieldRef: volumeFieldRef, resourceFieldRef: volumeResourceFieldRef },
    exactlyOneOf('fieldRef', 'resourceFieldRef'),
  ),
);

function filesOf(items: { path?: string }[] = [], ...owner: PathSegment[]): File[] {
  return items.flatMap(({ path }, index) => (path ? [{ path, place: [...owner, 'items', index, 'path'] }] : []));
}

function filesAt<T>(source: T | undefined, fields: readonly (keyof T & string)[], ...owner: PathSegment[]): File[] {
  return fields.flatMap((field) =>
    source?.[field] ? [{ path: String(source[field]), place: [...owner, field] }] : [],
  );
}

function projectedItems({ sources = [] }: core.ProjectedVolumeSource): File[] {
  return sources.flatMap((source, index) => [
    ...WITH_ITEMS.flatMap((kind) => filesOf(source[kind]?.items, 'sources', index, kind)),
    ...filesAt(source.clusterTrustBundle, ['path'], 'sources', index, 'clusterTrustBundle'),
    ...filesAt(source.podCertificate, CERTIFICATE_PATHS, 'sources', index, 'podCertificate'),
  ]);
}

function projectedTokens({ sources = [] }: core.ProjectedVolumeSource): File[] {
  return sources.flatMap((source, index) =>
    filesAt(source.serviceAccountToken, ['path'], 'sources', index, 'serviceAccountToken'),
  );
}

function siteOf({ place }: File, volume: Site): Site {
  return place.reduce((site, segment) => site.at(segment), volume);
}

const noOverlap: Check<File[]> = (files, site) => {
  // In this order, whatever lies under a path comes straight after it.
  const sorted = files
    .map((file) => ({ ...file, folder: file.path.endsWith('/') ? file.path : `${file.path}/` }))
    .sort((one, other) => Number(one.folder > other.folder) - Number(one.folder < other.folder));
  let outer: (typeof sorted)[number] | undefined;
  for (const file of sorted) {
    if (!outer || !file.folder.startsWith(outer.folder)) outer = file;
    else siteOf(file, site).dubious(`${show(file.path)} overlaps ${show(outer.path)}; give each file its own path`);
  }
};

const itemsDoNotOverlap: Check<{ items?: { path?: string }[] }> = ({ items }, site) => {
  if (site.release.has('warnsOfOverlappingPaths') && items && items.length > 1) noOverlap(filesOf(items), site);
};

const projectedPathsDiffer: Check<core.ProjectedVolumeSource> = (volume, site) => {
  const seen = new Set<string>();
  for (const file of projectedItems(volume)) {
    const { path } = file;
    if (seen.has(path))
      siteOf(file, site).invalid(`the volume already has a file at ${show(path)}; choose another path`);
    seen.add(path);
  }
};

const projection: Check<core.VolumeProjection> = shape(
  {
    secret: shape({ name: required(), items: keyItems }),
    configMap: shape({ name: required(), items: keyItems }),
    downwardAPI: shape({ items: downwardItems }),
    serviceAccountToken: shape({
      expirationSeconds: tokenLifetime,
      path: required(ifFeature('validatesTokenPaths', ratcheted(filePath))),
      user: userOrGroupId,
    }),
    clusterTrustBundle,
    podCertificate,
  },
  atMostOneOf(...PROJECTIONS),
  ifFeature('warnsOfEmptyProjections', (source, site) => {
    if (!PROJECTIONS.some((kind) => source[kind]))
      site.dubious('this source adds no file: it is empty, or needs a feature gate that is off');
  }),
);

export const secret: Check<core.SecretVolumeSource> = shape(
  { secretName: required(), ...ofAllFiles, items: keyItems },
  itemsDoNotOverlap,
);

export const configMap: Check<core.ConfigMapVolumeSource> = shape(
  { name: required(), ...ofAllFiles, items: keyItems },
  itemsDoNotOverlap,
);

export const downwardAPI: Check<core.DownwardAPIVolumeSource> = shape(
  { ...ofAllFiles, items: downwardItems },
  itemsDoNotOverlap,
);

export const projected: Check<core.ProjectedVolumeSource> = shape(
  { ...ofAllFiles, sources: each(projection) },
  firstOf(
    projectedPathsDiffer,
    ifFeature('warnsOfOverlappingPaths', (volume, site) =>
      noOverlap([...projectedItems(volume), ...projectedTokens(volume)], site),
    ),
  ),
);
