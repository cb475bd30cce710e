// A release that Keelguard does not know may have relaxed a rule, so its server's dry run settles the errors of the check.

import { applyEdits } from '@keelguard/core/object/edit';
import { CRD, groupKind, identityKey, type KubeObject } from '@keelguard/core/object/identity';
import { canonicalJson, listAt, valueAt } from '@keelguard/core/object/json';
import { groupBy } from '@keelguard/core/object/maps';
import type { CheckResult, ObjectResult } from '@keelguard/core/report/result';
import type { Input } from '@keelguard/core/workflows/load/load';
import pLimit from 'p-limit';
import { quiet, readOnly } from '../client/adapters.js';
import type { Client } from '../client/client.js';
import { kindDefinedBy } from '../client/crd.js';
import { attempt, ClusterError, HaltError, hasStatus } from '../client/errors.js';
import { applyObject } from '../client/objects.js';
import type { Resource } from '../client/resource.js';
import { FIELD_MANAGER } from './apply-set.js';
import type { Plan, Planned } from './plan.js';
import { refusalToCreate } from './replace.js';
import { CONCURRENCY, type SyncRun } from './run.js';

type Answer = 'accepted' | 'refused' | 'untold';

const NOTES = {
  accepted: "the cluster's dry run accepts it",
  untold: "the cluster's dry run cannot tell yet whether its release refuses it",
};

/**
 * Makes a warning of each error that stands for the server's verdict, unless the server agrees.
 * @throws HaltError
 */
export async function settleByDryRun(run: SyncRun, plan: Plan, input: Input, check: CheckResult): Promise<void> {
  const refusals = new Set(
    check.rules.filter(({ id, severity }) => id.startsWith('kubernetes/') && severity === 'error').map(({ id }) => id),
  );
  const errorsOf = ({ findings }: ObjectResult): ObjectResult['findings'] =>
    findings.filter(({ rule, severity, isFailure }) => severity === 'error' && refusals.has(rule) && !isFailure);
  const loaded = groupBy(
    input.files.flatMap((file) => file.objects()),
    ({ entry }) => entry.document,
  );
  const declared = new Map(plan.declared.map((planned) => [identityKey(planned.id), planned]));
  const redefined = new Set(plan.declared.filter(bringsSchema).map(({ manifest }) => kindDefinedBy(manifest)));
  const client = quiet(readOnly(run.client));

  const disputed = check.outcomes.filter((outcome) => errorsOf(outcome).length > 0);
  await pLimit(CONCURRENCY).map(disputed, async (outcome) => {
    const id = loaded.get(outcome.document)?.find(({ entry }) => entry.path === outcome.path)?.id;
    const planned = id && declared.get(identityKey(id));
    // The server would judge a custom resource by the CRD that this sync is about to replace.
    if (!planned?.resource || redefined.has(groupKind(planned.id))) return;
    const answer = await ask(client, planned, planned.resource, run.set.namespace);
    if (answer === 'refused') return;
    for (const finding of errorsOf(outcome))
      Object.assign(finding, { severity: 'warning', message: `${finding.message} (${NOTES[answer]})` });
  });
}

function bringsSchema({ id, manifest, live }: Planned): boolean {
  const schemasOf = (crd: KubeObject | undefined): string =>
    canonicalJson(listAt(crd, 'spec', 'versions').map((version) => valueAt(version, 'schema') ?? null));
  return groupKind(id) === CRD && schemasOf(manifest) !== schemasOf(live);
}

async function ask(client: Client, { id, manifest, live }: Planned, resource: Resource, home: string): Promise<Answer> {
  if (live) {
    const options = { manager: FIELD_MANAGER, seen: live, force: true };
    const applied = await attempt(applyObject(client, { ...id, resource }, manifest, options));
    if (!(applied instanceof ClusterError)) return 'accepted';
  }
  // The server validates nothing in a namespace that this sync has yet to create, so another one stands in.
  for (const namespace of new Set(id.namespace ? [id.namespace, home, 'default'] : [''])) {
    const moved = namespace ? applyEdits(manifest, [{ path: ['metadata', 'namespace'], value: namespace }]) : manifest;
    const refusal = await refusalToCreate(client, { ...id, namespace, resource }, moved);
    if (!refusal) return 'accepted';
    if (refusal instanceof HaltError) throw refusal;
    if (!hasStatus(refusal, 403, 404)) return 'refused';
  }
  return 'untold';
}
