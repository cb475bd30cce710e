// A release that Keelguard does not know may have relaxed a rule, so its server's dry run settles the errors of the check.
import { applyEdits } from '@keelguard/core/object/edit';
import { CRD, groupKind, identityKey, type KubeObject } from '@keelguard/core/object/identity';
import { canonicalJson, listAt, objectAt, stringAt } from '@keelguard/core/object/json';
import { groupBy } from '@keelguard/core/object/maps';
import type { CheckResult, ObjectFinding, ObjectResult } from '@keelguard/core/report/result';
import type { Input } from '@keelguard/core/workflows/load/load';
import pLimit from 'p-limit';
import { quiet, readOnly } from '../client/adapters.js';
import { kindDefinedBy } from '../client/crd.js';
import { attempt, ClusterError, HaltError, hasStatus, isFromAdmission } from '../client/errors.js';
import { applyObject } from '../client/objects.js';
import type { Resource } from '../client/resource.js';
import { FIELD_MANAGER } from './apply-set.js';
import type { Plan, Planned } from './plan.js';
import { refusalToCreate } from './replace.js';
import { CONCURRENCY, type SyncRun } from './run.js';

/** `untold` is a refusal that comes before validation, or may. */
type Answer = 'accepted' | 'refused' | 'untold';

const AMENDMENTS: Record<Answer, (finding: ObjectFinding) => Partial<ObjectFinding>> = {
  accepted: ({ message }) => ({ severity: 'warning', message: `${message} (the cluster's dry run accepts it)` }),
  refused: () => ({}),
  untold: ({ message }) => ({
    message: `${message} (the cluster's dry run could not tell; if its release allows this, first sync what the object refers to)`,
  }),
};

/** The server asks its policies only about an object that has passed validation. */
const DENIED_BY_POLICY = /ValidatingAdmissionPolicy '.*denied request/;

/** By the field of a Pod's spec, the kind that admission looks up before the Pod is validated. */
const NEEDED_BY_PODS = {
  priorityClassName: 'PriorityClass',
  runtimeClassName: 'RuntimeClass',
  serviceAccountName: 'ServiceAccount',
};

/**
 * The check, with a warning in place of each error that stands for the server's verdict on an object that the server accepts.
 * @throws HaltError
 */
export async function settleByDryRun(run: SyncRun, plan: Plan, input: Input, check: CheckResult): Promise<CheckResult> {
  const refusals = new Set(
    check.rules.filter(({ id, severity }) => id.startsWith('kubernetes/') && severity === 'error').map(({ id }) => id),
  );
  const isDisputed = ({ rule, severity, isFailure }: ObjectFinding): boolean =>
    severity === 'error' && refusals.has(rule) && !isFailure;
  const plannedOf = plannedFinder(plan, input);
  const redefined = new Set(plan.declared.filter(changesVersions).map(({ manifest }) => kindDefinedBy(manifest)));

  async function settle(outcome: ObjectResult): Promise<ObjectResult> {
    if (!outcome.findings.some(isDisputed)) return outcome;
    const planned = plannedOf(outcome);
    // The server would judge a custom resource by the CRD that this sync is about to replace.
    if (!planned?.resource || redefined.has(groupKind(planned.id))) return outcome;
    const amend = AMENDMENTS[await ask(run, plan, planned, planned.resource)];
    return { ...outcome, findings: outcome.findings.map((one) => (isDisputed(one) ? { ...one, ...amend(one) } : one)) };
  }
  return { ...check, outcomes: await pLimit(CONCURRENCY).map(check.outcomes, settle) };
}

export function plannedFinder(plan: Plan, input: Input): (outcome: ObjectResult) => Planned | undefined {
  const loaded = groupBy(
    input.files.flatMap((file) => file.objects()),
    ({ entry }) => entry.document,
  );
  const declared = new Map(plan.declared.map((planned) => [identityKey(planned.id), planned]));
  return ({ document, path }) => {
    const id = loaded.get(document)?.find(({ entry }) => entry.path === path)?.id;
    return id && declared.get(identityKey(id));
  };
}

function changesVersions({ id, manifest, live }: Planned): boolean {
  const versionsOf = (crd: KubeObject | undefined): string =>
    canonicalJson(
      listAt(crd, 'spec', 'versions').map((version) => {
        const { name, served, schema, subresources } = objectAt(version);
        return { name, served, schema, subresources };
      }),
    );
  return groupKind(id) === CRD && versionsOf(manifest) !== versionsOf(live);
}

async function ask(run: SyncRun, plan: Plan, { id, manifest, live }: Planned, resource: Resource): Promise<Answer> {
  const client = quiet(readOnly(run.client));
  if (live) {
    const options = { manager: FIELD_MANAGER, seen: live, force: true };
    const applied = await attempt(applyObject(client, { ...id, resource }, manifest, options));
    if (!(applied instanceof ClusterError) || DENIED_BY_POLICY.test(applied.message)) return 'accepted';
  }
  const trial = groupKind(id) === 'Pod' ? withoutPendingReferences(manifest, plan) : manifest;
  // The server validates nothing in a namespace that this sync has yet to create, so another one stands in.
  for (const namespace of new Set(id.namespace ? [id.namespace, run.set.namespace, 'default'] : [''])) {
    const moved = namespace ? applyEdits(trial, [{ path: ['metadata', 'namespace'], value: namespace }]) : trial;
    const refusal = await refusalToCreate(client, { ...id, namespace, resource }, moved);
    if (!refusal || DENIED_BY_POLICY.test(refusal.message)) return 'accepted';
    if (refusal instanceof HaltError) throw refusal;
    const isVerdict = hasStatus(refusal, 400, 413, 422) && (namespace === id.namespace || !isFromAdmission(refusal));
    if (isVerdict) return 'refused';
  }
  return 'untold';
}

function withoutPendingReferences(pod: KubeObject, { declared }: Plan): KubeObject {
  const pending = Object.entries(NEEDED_BY_PODS).filter(([field, kind]) =>
    declared.some(({ id, live }) => !live && id.kind === kind && id.name === stringAt(pod, 'spec', field)),
  );
  return applyEdits(
    pod,
    pending.map(([field]) => ({ path: ['spec', field] })),
  );
}
