// All that a check has besides the bundled catalogue: the user's locations, what comments name, and the public catalogue.
import { withoutCredentials } from '../../delivery/addresses.js';
import { isReported, type ManifestFile } from '../../manifest/file.js';
import { groupKind, groupOf, typeOf, versionOf } from '../../object/identity.js';
import { getOrCreate } from '../../object/maps.js';
import { dnsLabelProblem, dnsSubdomainProblem } from '../../object/names.js';
import { matchesKind } from '../../object/rule.js';
import { UserError } from '../../object/user-error.js';
import { isReservedGroup } from '../../release/kinds.js';
import type { CheckResult } from '../../report/result.js';
import { bundledCatalogue } from '../../schema/catalogue/bundled.js';
import type { Catalogue, CatalogueEntry } from '../../schema/catalogue/catalogue.js';
import type { CheckSettings } from '../../workflows/check/settings.js';
import type { Input } from '../../workflows/load/load.js';
import { isSelected } from '../../workflows/load/loaded-file.js';
import { commentsOn, type SchemaComment } from './comments.js';
import { claimOfContent, claimOfName, isForOneChart, resembles } from './fit.js';
import { type KindName, SchemaLocation } from './location.js';
import { type SchemaFileOptions, SchemaFiles } from './schema-files.js';
import { type Gaps, SchemaReader } from './schema-reader.js';

const PUBLIC_CATALOGUE =
  'https://raw.githubusercontent.com/datreeio/CRDs-catalog/main/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json';
const MAY_BE_CUSTOM = /\.[a-z\d-]+\\?\/[a-z]/;

export interface CatalogueOptions extends SchemaFileOptions {
  locations: readonly SchemaLocation[];
  asksPublicCatalogue: boolean;
  /** For a location's template. */
  kubernetesVersions: readonly string[];
  /** The input, whose comments count. */
  files: readonly ManifestFile[];
  allowRemote?: boolean;
}

interface Search extends Gaps {
  entry: CatalogueEntry | undefined;
}

export class JsonCatalogues implements Catalogue {
  readonly #files: SchemaFiles;
  readonly #searches = new Map<string, Search>();
  readonly #comments = new Map<string, SchemaComment[]>();

  constructor(private readonly options: CatalogueOptions) {
    this.#files = new SchemaFiles(options, options.allowRemote === true);
  }

  /** @throws UserError if a location's file for the type is no schema */
  find(apiVersion: string, kind: string): CatalogueEntry | undefined {
    const type = { apiVersion, kind };
    return getOrCreate(this.#searches, keyOf(type), () => {
      const reader = new SchemaReader(this.#files);
      return { entry: canNameFile(type) ? this.#search(type, reader) : undefined, ...reader.gaps };
    }).entry;
  }

  failuresOf(apiVersion: string, kind: string): string[] {
    return [...(this.#searches.get(keyOf({ apiVersion, kind }))?.failures ?? [])];
  }

  /** Downloads what the objects that will be checked need. Their files are parsed here, and not again. */
  async fetchFor(inputs: readonly Input[], { selector, skip = [] }: CheckSettings): Promise<void> {
    const asking = inputs.flatMap(({ crds, files }) => {
      const types = new Map<string, () => Promise<void>>();
      for (const loaded of files.filter(({ file }) => MAY_BE_CUSTOM.test(file.source.text)))
        for (const one of loaded.objects()) {
          const { written, entry } = one;
          if (!isReported(loaded.file, entry) || !isSelected(one, selector) || matchesKind(skip, typeOf(written)))
            continue;
          const visible = crds.visibleFrom(loaded.location);
          if (!visible.find(groupKind(one.id)))
            types.set(keyOf(written), () => this.#fetch(written, () => visible.entryOf(written)));
        }
      return [...types.values()];
    });
    await Promise.all(asking.map((fetch) => fetch()));
  }

  /** For the types that were checked: how many `--allow-remote` would look for, and what is amiss with files on disk. */
  gapsIn({ outcomes }: CheckResult): { notFetched: number; notices: string[] } {
    const searches = [
      ...new Set(outcomes.flatMap(({ heading }) => (heading && this.#searches.get(keyOf(heading))) ?? [])),
    ];
    return {
      notFetched: searches.filter(({ unfetched }) => unfetched.size > 0).length,
      notices: [...new Set(searches.flatMap(({ notices }) => [...notices]))],
    };
  }

  /** @param lookUp comes to `find` only if no CRD defines the type */
  async #fetch(type: KindName, lookUp: () => unknown): Promise<void> {
    if (isReservedGroup(groupOf(type.apiVersion))) return;
    lookUp();
    const wanted = [...(this.#searches.get(keyOf(type))?.unfetched ?? [])];
    if (wanted.length === 0) return;
    await Promise.all(wanted.map((address) => this.#files.fetch(address)));
    this.#searches.delete(keyOf(type));
    await this.#fetch(type, lookUp);
  }

  #search(type: KindName, reader: SchemaReader): CatalogueEntry | undefined {
    const { locations, asksPublicCatalogue, cwd } = this.options;
    const bundled = bundledCatalogue.find(type.apiVersion, type.kind);
    const own = this.#inLocations(locations, type, reader);
    // A JSON schema tells neither whether its kind has namespaces, nor what fields it once had.
    if (own || bundled) return own && { ...own, namespaced: bundled?.namespaced, formerFields: bundled?.formerFields };
    const lastResort = asksPublicCatalogue ? [new SchemaLocation(PUBLIC_CATALOGUE, cwd)] : [];
    return this.#inComments(type, reader) ?? this.#inLocations(lastResort, type, reader);
  }

  /** No later place is asked before an earlier one has answered. */
  #awaitsDownload({ gaps }: SchemaReader): boolean {
    return this.options.allowRemote === true && gaps.unfetched.size > 0;
  }

  #inLocations(locations: readonly SchemaLocation[], type: KindName, reader: SchemaReader): CatalogueEntry | undefined {
    for (const location of locations) {
      const failures = reader.gaps.failures.size;
      for (const address of location.addressesOf(type, this.options.kubernetesVersions)) {
        if (this.#awaitsDownload(reader)) return undefined;
        if (reader.gaps.failures.size > failures) break;
        if (location.isOneFile && claimOfName(address, type) === 'another type') continue;
        const read = reader.read(address, location.folder);
        if (typeof read === 'string') throw new UserError(`cannot use ${location.name} for ${type.kind}: ${read}`);
        if (read && claimOfContent(read, type) !== 'another type')
          return { catalogue: location.name, schema: read.schema };
      }
    }
    return undefined;
  }

  #inComments(type: KindName, reader: SchemaReader): CatalogueEntry | undefined {
    const comments = getOrCreate(this.#comments, keyOf(type), () => commentsOn(type, this.options.files));
    for (const { address, objects, isOnAll } of comments) {
      if (this.#awaitsDownload(reader)) return undefined;
      const named = claimOfName(address, type);
      if (named === 'another type') continue;
      const read = reader.read(address);
      if (typeof read !== 'object' || isForOneChart(read, type)) continue;
      const claims = [named, claimOfContent(read, type)];
      if (claims.includes('another type')) continue;
      // It will judge all objects of the type, so one that names no kind must be named by them all.
      const mayFit = (isOnAll || claims.includes('this kind')) && objects.some((object) => resembles(read, object));
      if (claims.includes('this type') || mayFit)
        return { catalogue: `the schema ${withoutCredentials(address)}`, schema: read.schema };
    }
    return undefined;
  }
}

function keyOf({ apiVersion, kind }: KindName): string {
  return `${apiVersion} ${kind}`;
}

/** A name that no CRD can have might lead out of a folder. Files are named in lower case, which would hide a slip in that. */
function canNameFile({ apiVersion, kind }: KindName): boolean {
  const [group, lower] = [groupOf(apiVersion), kind.toLowerCase()];
  if (isReservedGroup(group) || dnsSubdomainProblem(group)) return false;
  if (!/^[\w-]+$/.test(kind) || dnsLabelProblem(lower) || dnsLabelProblem(versionOf(apiVersion))) return false;
  return !bundledCatalogue.typesIn?.(group).some((one) => one.kind !== kind && one.kind.toLowerCase() === lower);
}
