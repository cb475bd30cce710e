// One attempt at a SyncSource: its credentials, its commit, and the sync.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ConfigFiles } from '@keelguard/core/host/config/files';
import { describeSystemError } from '@keelguard/core/host/system-error';
import { UserError } from '@keelguard/core/object/user-error';
import { impersonating } from '../client/adapters.js';
import { whoAmI } from '../client/rights.js';
import type { Term } from '../reconcile/election.js';
import { checkAccount } from './account.js';
import type { AttemptResult } from './attempt-result.js';
import { type Checkout, checkOut } from './checkout.js';
import { readCredentials } from './credentials.js';
import { FairLimit } from './fair-limit.js';
import type { GitLimits } from './git.js';
import type { Connection } from './job.js';
import { runJob } from './run-job.js';
import type { SourceSpec } from './spec.js';

const CHECKOUTS = 16;
const PROCESSES = 4;

export interface SyncerOptions {
  git: GitLimits;
  connection: Connection;
  /** The file that calls `runSyncProcess`. */
  program: URL;
}

export class Syncer {
  readonly #checkouts = new FairLimit(CHECKOUTS);
  readonly #processes = new FairLimit(PROCESSES);
  #ownUser: string | undefined;

  constructor(
    private readonly options: SyncerOptions,
    /** The controller's config, whose rules and stamps hold for every source. */
    public config: ConfigFiles,
  ) {}

  get protocols(): readonly string[] {
    return this.options.git.protocols;
  }

  /** @throws if the signal aborts */
  async sync(spec: SourceSpec, term: Term, signal: AbortSignal): Promise<AttemptResult> {
    this.#ownUser ??= await whoAmI(term.client);
    if (spec.user === this.#ownUser)
      return { reason: 'InvalidSpec', message: "spec.serviceAccountName: this is the controller's own account" };
    // Before the fetch, so that a namespace which has not opted in cannot have the controller send anything.
    const refusal = await checkAccount(term.client, spec);
    if (refusal) return refusal;
    return this.#checkouts.run(spec.options.namespace, signal, async () => {
      const folder = await mkdtemp(join(tmpdir(), 'keelguard-source-'));
      try {
        const checkout = await this.#fetch(spec, folder, term, signal);
        if (checkout instanceof UserError) return { reason: 'FetchFailed', message: checkout.message };
        return { ...(await this.#apply(spec, checkout, term, signal)), commit: checkout.commit };
      } finally {
        await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch((error) =>
          term.log.error(`cannot remove ${folder}: ${describeSystemError(error)}`),
        );
      }
    });
  }

  async #fetch(spec: SourceSpec, folder: string, { client }: Term, signal: AbortSignal): Promise<Checkout | UserError> {
    const { remote, secret, user, options } = spec;
    try {
      const credentials = secret
        ? await readCredentials(impersonating(client, { user }), options.namespace, secret)
        : {};
      return await checkOut(remote, { ...this.options.git, folder, credentials, signal });
    } catch (error) {
      if (error instanceof UserError) return error;
      throw error;
    }
  }

  #apply(spec: SourceSpec, checkout: Checkout, term: Term, signal: AbortSignal): Promise<AttemptResult> {
    const { user, options, remote, ignorePaths } = spec;
    const { program, connection } = this.options;
    return this.#processes.run(options.namespace, signal, async () => {
      // Checked again, since the fetch and the wait for a turn can take minutes.
      const refusal = await checkAccount(term.client, spec);
      if (refusal) return refusal;
      const { config } = this;
      return runJob(
        program,
        { connection, user, options, checkout, path: remote.path, ignorePaths, config },
        term,
        signal,
      );
    });
  }
}
