import { groupKind } from '@keelguard/core/object/identity';
import type { KindMatch } from '@keelguard/core/object/rule';
import type { Client } from '../client/client.js';
import type { Discovery } from '../client/discovery.js';
import { type ApiError, attempt, ClusterError, HaltError, hasStatus, isForbidden } from '../client/errors.js';

/** What the steps of reading a cluster for a check share. */
export interface Reader {
  client: Client;
  discovery: Discovery;
  /** Gets a notice of each thing that the account may not read. */
  warn(text: string): void;
}

/**
 * Gives the refusal as a value if the account lacks the right. After any other failure, a pass would be no verdict.
 * @param what names the thing that is read
 * @param alsoExcused are further statuses that count as a refusal
 * @throws ClusterError
 */
export async function readIfAllowed<Result>(
  what: string,
  reading: Promise<Result>,
  ...alsoExcused: number[]
): Promise<Result | ApiError> {
  const result = await attempt(reading);
  if (!(result instanceof ClusterError) || isForbidden(result) || hasStatus(result, ...alsoExcused)) return result;
  throw result instanceof HaltError ? result : new ClusterError(`cannot read ${what}: ${result.message}`);
}

/**
 * For a kind that discovery does not list.
 * @throws ClusterError if the cluster may have it all the same
 */
export function assertUnserved({ discovery }: Reader, { group, kind }: Pick<KindMatch, 'group' | 'kind'>): void {
  if (!discovery.brokenGroups.has(group)) return;
  throw new ClusterError(
    `cannot read the cluster's ${groupKind({ group, kind })}: discovery of the API group ${group || 'core'} fails`,
  );
}
