// Applies one declared object, and never over a version whose owner it has not checked.

import { applyEdits } from '@keelguard/core/object/edit';
import { CRD, groupKindOf, type KubeObject } from '@keelguard/core/object/identity';
import { canonicalJson, valueAt } from '@keelguard/core/object/json';
import { isTerminating } from '@keelguard/core/object/metadata';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import { applyObject, getObject, revisionOf, uidOf } from '../client/objects.js';
import type { Address, LiveObject, Resource } from '../client/resource.js';
import { FENCE, FIELD_MANAGER } from './apply-set.js';
import type { Autoscalers } from './autoscalers.js';
import { explainFailedApply } from './explain.js';
import { conflictsIn, ownEntryOf } from './managed-fields.js';
import { objectionToOwner, type Plan, type Planned } from './plan.js';
import { makeWay, mayBeImmutable, refusalToCreate, saysImmutable } from './replace.js';
import type { Verdict } from './result.js';
import { MAX_ATTEMPTS, runAbout, type SyncRun } from './run.js';
import { conceal } from './secrets.js';
import { Takeover } from './takeover.js';
import { withApplier } from './untracked.js';

export interface Applied extends Verdict {
  uid?: string;
  /** Whether it is a CRD whose spec has changed. */
  hasNewSpec?: boolean;
  /** Why it failed. */
  error?: ClusterError;
}

export class Application {
  readonly #run: SyncRun;
  readonly #address: Address;
  #live: LiveObject | undefined;
  #note: string | undefined;

  constructor(
    run: SyncRun,
    private readonly planned: Planned,
    resource: Resource,
    private readonly autoscalers: Autoscalers,
    private readonly plan: Plan,
  ) {
    this.#run = runAbout(run, planned.id, (text) => this.#conceal(text));
    this.#address = { ...planned.id, resource };
    this.#live = planned.live;
  }

  async carryOut(): Promise<Applied> {
    const outcome = await attempt(this.#applyOverLatest());
    if (!(outcome instanceof ClusterError)) return outcome;
    return {
      action: 'failed',
      reason: this.#conceal(explainFailedApply(outcome, this.#address.resource)),
      error: outcome,
    };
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

  async #applyOver(found: LiveObject | undefined): Promise<Applied> {
    const { client, set, options } = this.#run;
    const objection = objectionToOwner(this.planned, found, set);
    if (objection && !options.adopt) throw new ClusterError(`it now ${objection}`);
    if (found && isTerminating(found)) throw new ClusterError('it is being deleted; sync again when it is gone');
    const { planned } = this;
    const { manifest } = planned;
    if (!found) return this.#verdictOn(await this.#send(manifest, undefined), undefined);
    const managed = options.adopt ? await withApplier(client, this.#address, found, manifest) : found;
    const takeover = new Takeover(managed, manifest, { ...options, isAdoption: objection !== undefined });
    const live = await takeover.store(client, this.#address);

    const adjusted = await this.autoscalers.adjust(planned, live);
    const stored = await attempt(this.#send(adjusted, live, takeover));
    if (!(stored instanceof ClusterError)) {
      if (this.#run.followsAbandonedRun && revisionOf(stored) === revisionOf(live)) await this.#fence(adjusted, stored);
      const after = options.dryRun ? await takeover.preview(client, this.#address, stored) : stored;
      this.#note = takeover.describe(after) ?? this.#note;
      return this.#verdictOn(after, live);
    }
    if (!mayBeImmutable(stored)) throw stored;
    // A dry run does not store the takeover, so fields are still in the way that the real apply would remove.
    const mayBeInTheWay = options.dryRun && live !== found && !saysImmutable(stored);
    if (mayBeInTheWay && !(await refusalToCreate(client, this.#address, manifest)))
      return { action: 'configured', reason: takeover.describe(await takeover.previewRefused(client, this.#address)) };

    const { heldKeys } = takeover;
    await makeWay(this.#run, { planned, address: this.#address, live, heldKeys, refusal: stored, plan: this.plan });
    this.#note = 'deleted and created again, since the change is immutable';
    if (options.dryRun) return { action: 'configured', reason: this.#note };
    this.#live = undefined;
    return this.#verdictOn(await this.#send(await this.autoscalers.carryOver(planned, live), undefined), undefined);
  }

  /** The abandoned run may only have been suspended, with a delete of this version under way. A new version voids it. */
  async #fence(manifest: KubeObject, stored: KubeObject): Promise<void> {
    const fenced = applyEdits(manifest, [{ path: ['metadata', 'annotations', FENCE], value: revisionOf(stored) }]);
    await this.#send(manifest, await this.#send(fenced, stored));
  }

  async #send(manifest: KubeObject, seen: KubeObject | undefined, takeover?: Takeover): Promise<KubeObject> {
    const { client, options } = this.#run;
    const send = (force: boolean | undefined): Promise<KubeObject> =>
      applyObject(client, this.#address, manifest, { manager: FIELD_MANAGER, seen, force });
    try {
      return await send(options.forceConflicts);
    } catch (error) {
      const conflicts = conflictsIn(error);
      if (conflicts.length === 0 || !conflicts.every((conflict) => takeover?.resolves(conflict))) throw error;
      return send(true);
    }
  }

  #verdictOn(stored: KubeObject, before: LiveObject | undefined): Applied {
    const { live: planned } = this.planned;
    const hasNewSpec =
      groupKindOf(stored) === CRD && canonicalJson(valueAt(stored, 'spec')) !== canonicalJson(valueAt(planned, 'spec'));
    const verdict = { reason: this.#note, uid: uidOf(stored), hasNewSpec };
    if (!planned || uidOf(planned) !== uidOf(stored))
      return { ...verdict, action: this.#note ? 'configured' : 'created' };
    // An earlier attempt may have made the change, and its answer been lost.
    const wasChanged = before !== planned && canonicalJson(ownEntryOf(before)) !== canonicalJson(ownEntryOf(planned));
    const wasNotWritten =
      !this.#run.options.dryRun && revisionOf(stored) !== '' && revisionOf(stored) === revisionOf(before);
    const isSame = wasNotWritten || contentOf(stored) === contentOf(before);
    return { ...verdict, action: isSame && !wasChanged ? 'unchanged' : 'configured' };
  }

  #conceal(text: string): string {
    return conceal(text, [this.planned.manifest, this.planned.live, this.#live]);
  }
}

/** Tells what the resource version cannot: that stays in a dry run, and moves when only the record of managers does. */
function contentOf(object: KubeObject | undefined): string {
  const edits = ['resourceVersion', 'managedFields'].map((field) => ({ path: ['metadata', field] }));
  return canonicalJson(object && applyEdits(object, edits));
}
