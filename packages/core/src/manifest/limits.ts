import { MAX_REQUEST_BYTES, MIB } from '../object/sizes.js';

/** Each limit is far above what the API server stores, and low enough that reaching it takes little time and memory. */
export const LIMITS = {
  fileBytes: 256 * MIB,
  /** Room for a List of a whole cluster. */
  documentCharacters: 128 * MIB,
  /** The values of one document. The YAML parser also counts keys, and the ends of collections. */
  documentNodes: 10_000_000,
  /** Documents and items of Lists, each of which is remembered for the report. */
  fileEntries: 500_000,
  /** The values of one object, each of which may become a finding. At two bytes each, no request can hold more. */
  objectValues: MAX_REQUEST_BYTES / 2,
  /** The length of a key or value in an object. At twice as many, a regular expression that repeats a group overflows its stack. */
  textCharacters: 4 * MIB,
  /** The duplicate keys of one document, each of which is remembered with its path. */
  duplicateKeys: 10_000,
  nesting: 500,
  /** The Flux and Argo CD objects in one chain of delivery. */
  deliveryDepth: 20,
  /** Those that one cluster gets. */
  deliverers: 20_000,
  /** Those of one ApplicationSet, where a matrix multiplies them. */
  generatedApplications: 5_000,
  /** The text that the aliases of one document may stand for. */
  aliasCharacters: 32 * MIB,
} as const;
