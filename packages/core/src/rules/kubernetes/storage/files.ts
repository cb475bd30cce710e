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
import { filePath } from './paths.js';

const PROJECTIONS = ['secret', 'configMap', 'downwardAPI', 'serviceAccountToken'] as const;

interface File {
  path: string;
  /** The way from the volume's source to the field that holds the path. */
  place: PathSegment[];
}

/** In seconds. */
export const tokenLifetime: Check<number | bigint> = between(600, 2 ** 32);

const fileMode: Check<number> = (mode, site) => {
  if (mode >= 0 && mode <= 0o777) return;
  const advice = /^[0-7]{3}$/.test(String(mode)) ? `; for the octal mode, write 0${mode}` : '';
  site.invalid(`the mode is ${mode}, but must be from 0 to 511, which is 0777 in octal${advice}`);
};

const keyItems: Check<core.KeyToPath[]> = each(shape({ key: required(), path: required(filePath), mode: fileMode }));

const downwardItems: Check<core.DownwardAPIVolumeFile[]> = each(
  shape(
    { path: required(filePath), fieldRef: volumeFieldRef, resourceFieldRef: volumeResourceFieldRef, mode: fileMode },
    exactlyOneOf('fieldRef', 'resourceFieldRef'),
  ),
);

function filesOf(items: { path?: string }[] = [], ...owner: PathSegment[]): File[] {
  return items.flatMap(({ path }, index) => (path ? [{ path, place: [...owner, 'items', index, 'path'] }] : []));
}

function projectedItems({ sources = [] }: core.ProjectedVolumeSource): File[] {
  return sources.flatMap((source, index) =>
    (['secret', 'configMap', 'downwardAPI'] as const).flatMap((kind) =>
      filesOf(source[kind]?.items, 'sources', index, kind),
    ),
  );
}

function projectedTokens({ sources = [] }: core.ProjectedVolumeSource): File[] {
  return sources.flatMap(({ serviceAccountToken: token }, index): File[] =>
    token?.path ? [{ path: token.path, place: ['sources', index, 'serviceAccountToken', 'path'] }] : [],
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
    }),
  },
  atMostOneOf(...PROJECTIONS),
  ifFeature('warnsOfEmptyProjections', (source, site) => {
    if (!PROJECTIONS.some((kind) => source[kind]))
      site.dubious('this source adds no file: it is empty, or needs a feature gate that is off by default');
  }),
);

export const secret: Check<core.SecretVolumeSource> = shape(
  { secretName: required(), defaultMode: fileMode, items: keyItems },
  itemsDoNotOverlap,
);

export const configMap: Check<core.ConfigMapVolumeSource> = shape(
  { name: required(), defaultMode: fileMode, items: keyItems },
  itemsDoNotOverlap,
);

export const downwardAPI: Check<core.DownwardAPIVolumeSource> = shape(
  { defaultMode: fileMode, items: downwardItems },
  itemsDoNotOverlap,
);

export const projected: Check<core.ProjectedVolumeSource> = shape(
  { defaultMode: fileMode, sources: each(projection) },
  firstOf(
    projectedPathsDiffer,
    ifFeature('warnsOfOverlappingPaths', (volume, site) =>
      noOverlap([...projectedItems(volume), ...projectedTokens(volume)], site),
    ),
  ),
);
