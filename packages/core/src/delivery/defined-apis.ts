import { crdsIn } from '../manifest/background.js';
import type { ManifestFile, ServedApi } from '../manifest/file.js';
import type { Source } from '../manifest/source.js';
import { getOrCreate } from '../object/maps.js';
import { customKindOf } from '../schema/custom/custom-kind.js';

const defined = new WeakMap<Source, ServedApi[]>();

/** The server refuses a CRD whose API version has another form, and such a CRD must not derail Helm's discovery. */
const API_VERSION = /^[a-z\d][a-z\d.-]*\/[a-z][a-z\d-]*$/;

export function apisDefinedIn(file: ManifestFile): ServedApi[] {
  return getOrCreate(defined, file.source, () => readApis(file));
}

function readApis(file: ManifestFile): ServedApi[] {
  return crdsIn(file)
    .flatMap((crd) => customKindOf(crd) ?? [])
    .flatMap(({ group, kind, versions }) =>
      [...versions.keys()].map((name) => ({ apiVersion: `${group}/${name}`, kind })),
    )
    .filter(({ apiVersion }) => API_VERSION.test(apiVersion));
}
