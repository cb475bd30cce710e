// `keelguard sync` as a function, for text and objects that a program already has.
import { type Manifest, type RuleOptions, toInput } from '@keelguard/core/workflows/library-input';
import type { Client } from '../client/client.js';
import { type SyncReport, toSyncReport } from './report.js';
import { type SyncFilesOptions, syncFiles } from './sync-files.js';

export interface SyncOptions extends SyncFilesOptions, RuleOptions {}

/**
 * Stamps and checks the manifests, applies them, and deletes the source's members that are not among them.
 * @throws UserError for a bad option, or if the cluster cannot be read
 */
export async function sync(
  client: Client,
  manifests: Manifest | readonly Manifest[],
  options: SyncOptions,
): Promise<SyncReport> {
  const { config, rules, policies, now, ...rest } = options;
  return toSyncReport(await syncFiles(client, toInput(manifests, { config, rules, policies, now }), rest));
}
