// Applies one declared object, and never over a version whose owner it has not checked.
import { applyEdits, canonicalJson, type KubeObject, listed } from '@keelguard/core/for-kube';
import { type ApiError, attempt, ClusterError, hasStatus } from '../client/errors.js';
import { applyObject, getObject, isTerminating, revisionOf, uidOf } from '../client/objects.js';
import type { Address, Resource } from '../client/resource.js';
import { FIELD_MANAGER } from './apply-set.js';
import type { Autoscalers } from './autoscalers.js';
import { comesWithAdoption, conflictsIn, ownEntryOf, takeOverClientSideFields } from './managed-fields.js';
import { objectionToOwner, type Planned } from './plan.js';
import { makeWay, mayBeImmutable } from './replace.js';
import type { Verdict } from './result.js';
import { MAX_ATTEMPTS, type Run, runAbout } from './run.js';
import { conceal } from './secrets.js';

export interface Applied extends Verdict {
  uid?: string;
  /** Why it failed. */
  error?: ClusterError;
}

export class Application {
  readonly #run: Run;
  readonly #address: Address;
  #live: KubeObject | undefined;
  #note: string | undefined;

  constructor(
    run: Run,
    private readonly planned: Planned,
    resource: Resource,
    private readonly autoscalers: Autoscalers,
  ) {
    this.#run = runAbout(run, planned.id, (text) => this.#conceal(text));
    this.#address = { ...planned.id, resource };
    this.#live = planned.live;
  }

  async carryOut(): Promise<Applied> {
    const outcome = await attempt(this.#applyOverLatest());
    if (!(outcome instanceof ClusterError)) return outcome;
    return { action: 'failed', reason: this.#conceal(explain(outcome, this.#address)), error: outcome };
  }

  async #applyOverLatest(): Promise<Applied> {
    for (let attempts = 1; ; attempts++) {
      try {
        return await this.#applyOver(this.#live);
      } catch (error) {
        if (!hasStatus(error, 409) || attempts === MAX_ATTEMPTS) throw error;
        const seen = this.#live;
        this.#live = await getObject(this.#run.client, this.#address);
        if (revisionOf(this.#live) === revisionOf(seen)) throw error;
      }
    }
  }

  async #applyOver(found: KubeObject | undefined): Promise<Applied> {
    const { client, set, options } = this.#run;
    const objection = objectionToOwner(this.planned, found, set);
    if (objection && !options.adopt) throw new ClusterError(`it now ${objection}`);
    if (found && isTerminating(found)) throw new ClusterError('it is being deleted; sync again when it is gone');
    const isAdoption = found !== undefined && objection !== undefined;
    if (isAdoption) this.#note = 'adopted';
    const live = isAdoption ? await takeOverClientSideFields(client, this.#address, found) : found;

    try {
      return this.#verdictOn(await this.#send(live, isAdoption), live);
    } catch (error) {
      if (!live || !mayBeImmutable(error)) throw error;
      await makeWay(this.#run, this.planned, this.#address, live, error);
    }
    this.#note = 'deleted and created again, since the change is immutable';
    if (options.dryRun) return { action: 'configured', reason: this.#note };
    this.#live = undefined;
    return this.#verdictOn(await this.#send(undefined, false), undefined);
  }

  async #send(seen: KubeObject | undefined, isAdoption: boolean): Promise<KubeObject> {
    const { client, options } = this.#run;
    const manifest = await this.autoscalers.adjust(this.planned, seen);
    const send = (force: boolean | undefined): Promise<KubeObject> =>
      applyObject(client, this.#address, manifest, { manager: FIELD_MANAGER, seen, force });
    try {
      return await send(options.forceConflicts);
    } catch (error) {
      const conflicts = hasStatus(error, 409) ? conflictsIn(error) : [];
      if (!isAdoption || conflicts.length === 0 || !conflicts.every(comesWithAdoption)) throw error;
      return send(true);
    }
  }

  #verdictOn(stored: KubeObject, before: KubeObject | undefined): Applied {
    const { live: planned } = this.planned;
    const verdict = { reason: this.#note, uid: uidOf(stored) };
    if (!planned || uidOf(planned) !== uidOf(stored))
      return { ...verdict, action: this.#note ? 'configured' : 'created' };
    // An earlier attempt may have made the change, and its answer been lost.
    const wasChanged = before !== planned && canonicalJson(ownEntryOf(before)) !== canonicalJson(ownEntryOf(planned));
    return { ...verdict, action: wasChanged || contentOf(stored) !== contentOf(before) ? 'configured' : 'unchanged' };
  }

  #conceal(text: string): string {
    return conceal(text, [this.planned.manifest, this.planned.live, this.#live]);
  }
}

/** The resource version is no guide: it stays in a dry run, and moves when only the record of managers does. */
function contentOf(object: KubeObject | undefined): string {
  const edits = ['resourceVersion', 'managedFields'].map((field) => ({ path: ['metadata', field] }));
  return canonicalJson(object && applyEdits(object, edits));
}

function explain(error: ClusterError, { resource }: Address): string {
  if (hasStatus(error, 409) && conflictsIn(error).length > 0) return describeConflicts(error);
  // Older servers give no reason where an apply lacks the right to create.
  const lacksCreate = hasStatus(error, 403) && /is forbidden: ?$/.test(error.message);
  return lacksCreate
    ? `${error.message.trimEnd()} the account cannot create resource "${resource.plural}"`
    : error.message;
}

function describeConflicts(error: ApiError): string {
  const fields = conflictsIn(error).map(({ field, message }) => `${field} (${message.replace(/^conflict with /, '')})`);
  return `another manager has set ${listed(fields)}; take that out of the manifest, or give --force-conflicts`;
}
