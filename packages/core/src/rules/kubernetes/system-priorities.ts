/** Every cluster has these, and no other class may start with "system-". */
export const SYSTEM_PRIORITIES: ReadonlyMap<string, number> = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

export const HIGHEST_USER_PRIORITY = 1_000_000_000;
