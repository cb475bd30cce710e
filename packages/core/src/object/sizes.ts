export const MIB = 2 ** 20;

/** The largest body that the API server reads. */
export const MAX_REQUEST_BYTES = 3 * MIB;
