import { describeObject, type Identity } from '@keelguard/core/object/identity';
import { readOnly } from '../client/adapters.js';
import { adapt, type Client } from '../client/client.js';
import { HaltError, INTERRUPTED } from '../client/errors.js';
import { ApplySet } from './apply-set.js';
import { assertSoundOptions, type StoreOptions } from './options.js';
import type { SyncOutcome, SyncResult } from './result.js';

/** How many objects are in hand at once. The client has a limit of its own. */
export const CONCURRENCY = 16;
/** How often an object that keeps changing is read and judged again. */
export const MAX_ATTEMPTS = 10;

/** What the steps of one sync share. */
export interface SyncRun {
  /** Read-only in a dry run. Otherwise it writes only while the Lease is held. */
  client: Client;
  /** A client that still sends after an interruption, so that the Lease can be released. */
  leaseClient: Client;
  set: ApplySet;
  options: StoreOptions;
  /** The run before this one never released the Lease. */
  followsAbandonedRun?: boolean;
  warnings: ReadonlySet<string>;
  warn(text: string): void;
  /** Why no more requests are sent, once that is so. */
  haltedBy(): HaltError | undefined;
}

/** @throws UserError for a bad option */
export function startRun(given: Client, options: StoreOptions): SyncRun {
  assertSoundOptions(options);
  const { source, namespace = given.namespace, dryRun, signal, onWarning } = options;
  const warnings = new Set<string>();
  const warn = (text: string): void => {
    if (!warnings.has(text)) onWarning?.(text);
    warnings.add(text);
  };
  const client = adapt(dryRun ? readOnly(given) : given, (request) => ({ onWarning: warn, ...request, signal }));
  const haltedBy = (): HaltError | undefined => (signal?.aborted ? new HaltError(INTERRUPTED) : undefined);
  return {
    client,
    leaseClient: given,
    set: new ApplySet(source, namespace),
    options: { ...options },
    warnings,
    warn,
    haltedBy,
  };
}

/**
 * For the writing: after the first HaltError, nothing more is sent.
 * @param assertMayWrite throws one, and is asked before a request waits for its turn and again before it leaves
 */
export function halting(run: SyncRun, assertMayWrite?: () => void): SyncRun {
  let cause: HaltError | undefined;
  const send: Client['send'] = async (request) => {
    try {
      if (cause) throw cause;
      assertMayWrite?.();
      return await run.client.send({ ...request, beforeSending: assertMayWrite });
    } catch (error) {
      if (error instanceof HaltError) cause ??= error;
      throw error;
    }
  };
  return { ...run, client: { ...run.client, send }, haltedBy: () => cause ?? run.haltedBy() };
}

/** For the requests about one object: their warnings name it, and pass through `conceal`. */
export function runAbout(run: SyncRun, id: Identity, conceal: (text: string) => string): SyncRun {
  const onWarning = (text: string): void => run.warn(`${describeObject(id)}: ${conceal(text)}`);
  return { ...run, client: adapt(run.client, (request) => ({ onWarning, ...request })) };
}

export function resultOf({ set, options, warnings }: SyncRun, outcome: SyncOutcome): SyncResult {
  return { source: set.source, dryRun: options.dryRun ?? false, ...outcome, warnings: [...warnings] };
}
