// Schemas for the custom kinds that no CRD at hand defines. A catalogue may be older or newer than the cluster.
import type { JsonObject } from '../../object/json.js';

export interface CatalogueType {
  apiVersion: string;
  kind: string;
}

export interface CatalogueEntry {
  /** What a finding calls the catalogue, such as "the catalogue vendor/schemas". It holds no credential. */
  catalogue: string;
  /** In the form of a CRD's `openAPIV3Schema`, and so with no `$ref`. */
  schema: JsonObject;
  /** Undefined if the catalogue does not tell. */
  namespaced?: boolean;
  /** Whether the newest release of its project no longer serves this version. */
  isRemoved?: boolean;
  /** The fields of earlier releases that look like misspellings. Undefined if the catalogue does not know its past. */
  formerFields?: readonly string[];
}

export interface Catalogue {
  isBundled?: boolean;
  /** The same entry each time. */
  find(apiVersion: string, kind: string): CatalogueEntry | undefined;
  /** Why a schema for the type that `find` asked for could not be downloaded. Each names the URL and the cause. */
  failuresOf?(apiVersion: string, kind: string): readonly string[];
  /** What it has of an API group, if it can list that. It serves to suggest a kind or a version. */
  typesIn?(group: string): readonly CatalogueType[];
  /** Its API groups, if they are few. They serve to suggest a group. */
  groups?(): Iterable<string>;
}
