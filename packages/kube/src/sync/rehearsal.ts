// Dry runs of what a sync declares, and of what controllers would make from it.

import { EVERYWHERE } from '@keelguard/core/engine/crd-index';
import { applyEdits } from '@keelguard/core/object/edit';
import { groupKind, type KubeObject, typeOf } from '@keelguard/core/object/identity';
import { canonicalJson, objectAt } from '@keelguard/core/object/json';
import { LAST_APPLIED } from '@keelguard/core/object/live';
import { getOrCreate } from '@keelguard/core/object/maps';
import { allMadeFrom } from '@keelguard/core/rules/admission/made/index';
import { NAME_LABEL } from '@keelguard/core/rules/policy/matching';
import type { Input } from '@keelguard/core/workflows/load/load';
import { quiet, readOnly } from '../client/adapters.js';
import type { Client } from '../client/client.js';
import { attempt, ClusterError, HaltError } from '../client/errors.js';
import { applyObject, getObject, nameOf } from '../client/objects.js';
import { collectionPath } from '../client/resource.js';
import { FIELD_MANAGER, PART_OF, TRACKING_ID } from './apply-set.js';
import { asManifest } from './declared.js';
import { CLAIM, NAMESPACE } from './kinds.js';
import type { Plan, Planned } from './plan.js';
import type { SyncRun } from './run.js';

/** The object as the server would store it, or why it would not. */
export type Rehearsed = KubeObject | ClusterError;

/** What stands between a workload and its pods. */
const GO_BETWEENS = ['ReplicaSet', 'ReplicationController', 'Job'];

const BOOKKEEPING = [
  ...[PART_OF, NAME_LABEL].map((key) => ({ path: ['labels', key] })),
  ...[TRACKING_ID, LAST_APPLIED].map((key) => ({ path: ['annotations', key] })),
];

/** It asks each thing once. Every method throws a HaltError, and gives any other failure as a value. */
export class Rehearsal {
  readonly client: Client;
  readonly #declared = new Map<Planned, Promise<Rehearsed>>();
  readonly #made = new Map<string, Promise<Rehearsed>>();

  constructor(
    private readonly run: SyncRun,
    private readonly plan: Plan,
    private readonly input: Input,
  ) {
    this.client = quiet(readOnly(run.client));
  }

  apply(planned: Planned): Promise<Rehearsed> {
    return getOrCreate(this.#declared, planned, async () => {
      const { id, manifest, live, resource } = planned;
      if (!live || !resource) return this.create(manifest, id.namespace);
      const options = { manager: FIELD_MANAGER, seen: live, force: true };
      return unlessHalted(applyObject(this.client, { ...id, resource }, manifest, options));
    });
  }

  create(object: KubeObject, namespace: string): Promise<Rehearsed> {
    return getOrCreate(this.#made, canonicalJson([namespace, object]), async () => {
      const resource = this.plan.discovery.find(object);
      if (!resource) return new ClusterError(`the cluster does not serve ${object.kind}`);
      const request = {
        path: collectionPath(resource, namespace),
        query: { fieldManager: FIELD_MANAGER },
        body: object,
      };
      return unlessHalted(this.client.send<KubeObject>({ method: 'POST', ...request }).then(({ body }) => body));
    });
  }

  /** It is made from what the server would store, since a webhook may mend a pod in its workload. */
  async madeFrom(
    stored: KubeObject,
    namespace: string,
    { kind, name }: { kind: string; name: string },
  ): Promise<KubeObject | undefined> {
    const { rules, crds } = this.input;
    const decoded = rules.schemas.decode(asManifest(stored), crds.visibleFrom(EVERYWHERE));
    const all = allMadeFrom(decoded.object, rules.schemas.release).map(({ object }) => object);
    const [first] = all;
    if (first && first.kind !== kind && GO_BETWEENS.includes(first.kind)) {
      const between = await this.create(first, namespace);
      if (!(between instanceof ClusterError)) return this.madeFrom(between, namespace, { kind, name });
    }
    const ofKind = all.filter((object) => object.kind === kind);
    return ofKind.find((object) => nameOf(object) === name) ?? ofKind[0];
  }

  /** A controller takes a claim that is there, and asks for no new one. */
  async mayBeReused(made: KubeObject, namespace: string): Promise<boolean> {
    const resource = groupKind(typeOf(made)) === CLAIM && this.plan.discovery.find(made);
    if (!resource) return false;
    return (await unlessHalted(getObject(this.client, { resource, namespace, name: nameOf(made) }))) !== undefined;
  }

  /** Whether the sync may change what admission reads of it. */
  async changes(planned: Planned, { heedsLabels }: { heedsLabels: boolean }): Promise<boolean> {
    const { live, manifest } = planned;
    if (!live) return true;
    // An adoption also removes fields, which no dry run shows. Of a Namespace, the manifest has all that counts.
    if (!this.run.set.owns(live))
      return live.kind !== NAMESPACE || contentOf(manifest, heedsLabels) !== contentOf(live, heedsLabels);
    const applied = await this.apply(planned);
    return applied instanceof ClusterError || contentOf(applied, heedsLabels) !== contentOf(live, heedsLabels);
  }
}

function contentOf(object: KubeObject, heedsLabels: boolean): string {
  const labels = heedsLabels ? objectAt(object, 'metadata', 'labels') : {};
  const metadata = applyEdits({ labels, annotations: objectAt(object, 'metadata', 'annotations') }, BOOKKEEPING);
  return canonicalJson(
    object.kind === NAMESPACE ? metadata : applyEdits({ ...object, metadata }, [{ path: ['status'] }]),
  );
}

async function unlessHalted<Result>(request: Promise<Result>): Promise<Result | ClusterError> {
  const result = await attempt(request);
  if (result instanceof HaltError) throw result;
  return result;
}
