import { getOrCreate } from '../../object/maps.js';
import { CustomVersion } from '../custom/custom-version.js';
import type { CatalogueEntry } from './catalogue.js';

const compiled = new WeakMap<CatalogueEntry, CustomVersion>();

/** No catalogue tells whether `status` is a subresource. It nearly always is, and the server then ignores a manifest's. */
export function versionOfEntry(entry: CatalogueEntry): CustomVersion {
  return getOrCreate(compiled, entry, () => {
    const { required, ...rest } = entry.schema;
    const openAPIV3Schema = {
      ...rest,
      required: Array.isArray(required) ? required.filter((name) => name !== 'status') : [],
    };
    const deprecationWarning = `by ${entry.catalogue}, newer releases of its project no longer serve this version; move to a newer one`;
    const deprecated = entry.isRemoved === true;
    return new CustomVersion({
      schema: { openAPIV3Schema },
      subresources: { status: {} },
      deprecated,
      deprecationWarning,
    });
  });
}
