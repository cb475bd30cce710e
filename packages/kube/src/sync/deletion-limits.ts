// The limits on how much one run may delete.

import { describeObject, type Identity } from '@keelguard/core/object/identity';
import { counted, listed } from '@keelguard/core/object/show';
import type { StoreOptions } from './options.js';

const ALWAYS_ALLOWED_DELETIONS = 5;
const MAX_LISTED_DELETIONS = 50;

export interface Extent {
  /** The input has no objects. */
  isEmpty: boolean;
  /** The input, or a file that ignorePaths hides, still declares some member. */
  declaresMember: boolean;
  deletions: readonly Identity[];
  memberCount: number;
}

export function objectionsToSize(
  { isEmpty, declaresMember, deletions, memberCount }: Extent,
  { allowEmpty, maxDeletions }: StoreOptions,
): string[] {
  const count = deletions.length;
  const names = listed(
    deletions.map((id) => describeObject(id)),
    'and',
    MAX_LISTED_DELETIONS,
  );
  if (isEmpty && !allowEmpty)
    return [
      `the input has no objects${count > 0 ? `, which would delete ${names}` : ''}; if that is meant, give --allow-empty`,
    ];

  const remedy = `if that is meant, give --max-deletions ${count}`;
  const byDefault = isEmpty ? Infinity : Math.max(ALWAYS_ALLOWED_DELETIONS, memberCount / 2);
  if (count > (maxDeletions ?? byDefault)) {
    const limit =
      maxDeletions === undefined
        ? `more than ${ALWAYS_ALLOWED_DELETIONS} and more than half`
        : `more than ${maxDeletions}`;
    return [`this would delete ${count} of ${counted(memberCount, 'member')}, which is ${limit}: ${names}; ${remedy}`];
  }
  if (count === 0 || declaresMember || allowEmpty || maxDeletions !== undefined) return [];
  return [
    `the input declares none of the source's members, as if it were the wrong path, and would delete ${names}; ${remedy}`,
  ];
}
