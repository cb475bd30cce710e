export const MIB = 2 ** 20;

/** The largest body that the API server reads. */
export const MAX_REQUEST_BYTES = 3 * MIB;

/** Each is far above what the API server stores, and low enough that reaching it takes little time and memory. */
export const LIMITS = {
  fileBytes: 256 * MIB,
  /** Room for a List of a whole cluster. */
  documentCharacters: 128 * MIB,
  /** Keys, values and the ends of collections, in one YAML document. */
  documentNodes: 10_000_000,
  nesting: 500,
  /** The text that the aliases of one document may stand for. */
  aliasCharacters: 32 * MIB,
} as const;
