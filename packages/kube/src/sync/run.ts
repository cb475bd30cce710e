import { describeObject, type Identity } from '@keelguard/core/for-kube';
import { readOnly } from '../client/adapters.js';
import { adapt, type Client } from '../client/client.js';
import { ApplySet } from './apply-set.js';
import { assertSoundOptions, type StoreOptions } from './options.js';
import type { Outcome, SyncResult } from './result.js';

/** How many objects are in hand at once. The client has a limit of its own. */
export const CONCURRENCY = 16;
/** How often an object that keeps changing is read and judged again. */
export const MAX_ATTEMPTS = 10;

/** What the steps of one sync share. */
export interface Run {
  /** Read-only in a dry run. Otherwise it writes only while the Lease is held. */
  client: Client;
  set: ApplySet;
  options: StoreOptions;
  /** The run before this one never released the Lease. */
  followsAbandonedRun?: boolean;
  warnings: ReadonlySet<string>;
  warn(text: string): void;
}

/** @throws UserError for a bad option */
export function startRun(given: Client, options: StoreOptions): Run {
  assertSoundOptions(options);
  const { source, namespace = given.namespace, dryRun, signal, onWarning } = options;
  const warnings = new Set<string>();
  const warn = (text: string): void => {
    if (!warnings.has(text)) onWarning?.(text);
    warnings.add(text);
  };
  const client = adapt(dryRun ? readOnly(given) : given, (request) => ({ onWarning: warn, ...request, signal }));
  return { client, set: new ApplySet(source, namespace), options: { ...options }, warnings, warn };
}

/** For the requests about one object: their warnings name it, and pass through `conceal`. */
export function runAbout(run: Run, id: Identity, conceal: (text: string) => string): Run {
  const onWarning = (text: string): void => run.warn(`${describeObject(id)}: ${conceal(text)}`);
  return { ...run, client: adapt(run.client, (request) => ({ onWarning, ...request })) };
}

export function resultOf({ set, options, warnings }: Run, outcome: Outcome): SyncResult {
  return { source: set.source, dryRun: options.dryRun ?? false, ...outcome, warnings: [...warnings] };
}
