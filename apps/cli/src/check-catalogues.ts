// The catalogues of a check. One that meets only kinds which Keelguard knows loads nothing for them.
import type { Config } from '@keelguard/core/config/config';
import { type CatalogueOptions, JsonCatalogues } from '@keelguard/core/host/catalogues/json-catalogues';
import { SchemaLocation } from '@keelguard/core/host/catalogues/location';
import { parsedAs } from '@keelguard/core/object/user-error';
import { bundledCatalogue } from '@keelguard/core/schema/catalogue/bundled';
import type { Catalogue, CatalogueEntry } from '@keelguard/core/schema/catalogue/catalogue';

/** kubeconform's name for the schemas of built-in kinds. */
const BUILT_IN = 'default';

/** @throws UserError */
export function schemaLocationsOf(
  given: readonly string[],
  { schemas = [] }: Config,
  { cwd, root }: { cwd: string; root: string },
): SchemaLocation[] {
  const named = [
    ...given.map((path) => ({ path, place: '--schema-location', from: cwd })),
    ...schemas.map(({ path, place }) => ({ path, place: `${place}: schemas`, from: root })),
  ];
  return named
    .filter(({ path }) => path !== BUILT_IN)
    .map(({ path, place, from }) => parsedAs(place, (text) => new SchemaLocation(text, from))(path));
}

export class AddedCatalogues implements Catalogue {
  /** Undefined until a type is asked for. */
  loaded: JsonCatalogues | undefined;

  constructor(private readonly options: CatalogueOptions) {}

  /** With the bundled one, in the order in which they are asked. */
  get all(): Catalogue[] {
    return this.options.locations.length > 0 ? [this, bundledCatalogue] : [bundledCatalogue, this];
  }

  load(): JsonCatalogues {
    this.loaded ??= new JsonCatalogues(this.options);
    return this.loaded;
  }

  find(apiVersion: string, kind: string): CatalogueEntry | undefined {
    return this.load().find(apiVersion, kind);
  }

  failuresOf(apiVersion: string, kind: string): string[] {
    return this.loaded?.failuresOf(apiVersion, kind) ?? [];
  }
}
