import { listed } from '@keelguard/core/object/show';
import { type ClusterError, hasStatus } from '../client/errors.js';
import type { Resource } from '../client/resource.js';
import { conflictsIn } from './managed-fields.js';

/** Why an apply failed, and what to do where the server does not say. */
export function explainFailedApply(error: ClusterError, { plural }: Resource): string {
  const conflicts = conflictsIn(error);
  if (conflicts.length > 0) {
    const fields = conflicts.map(({ field, message }) => `${field} (${message.replace(/^conflict with /, '')})`);
    return `another manager has set ${listed(fields)}; take that out of the manifest, or give --force-conflicts`;
  }
  // Older servers give no reason where an apply lacks the right to create.
  const lacksCreate = hasStatus(error, 403) && /is forbidden: ?$/.test(error.message);
  return lacksCreate ? `${error.message.trimEnd()} the account cannot create resource "${plural}"` : error.message;
}
