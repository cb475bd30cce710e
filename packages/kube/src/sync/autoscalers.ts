// Where an autoscaler sets the replicas, a sync must not set them back.
import { applyEdits } from '@keelguard/core/object/edit';
import { groupKind, groupOf, type Identity, type KubeObject } from '@keelguard/core/object/identity';
import { stringAt, valueAt } from '@keelguard/core/object/json';
import { getOrCreate } from '@keelguard/core/object/maps';
import { attempt, ClusterError } from '../client/errors.js';
import { listObjects } from '../client/objects.js';
import { type LiveObject, namespacedResource } from '../client/resource.js';
import { entriesOf, managesReplicas, ownEntryOf } from './managed-fields.js';
import type { Planned } from './plan.js';
import type { SyncRun } from './run.js';

const REPLICAS = ['spec', 'replicas'];
const AUTOSCALERS = namespacedResource('autoscaling/v2', 'HorizontalPodAutoscaler', 'horizontalpodautoscalers');

export class Autoscalers {
  readonly #live = new Map<string, Promise<KubeObject[] | undefined>>();
  readonly #declared: Planned[];

  constructor(
    private readonly run: SyncRun,
    declared: readonly Planned[],
  ) {
    this.#declared = declared.filter(({ id }) => groupKind(id) === `${AUTOSCALERS.kind}.autoscaling`);
  }

  /** The manifest to apply over this live version. */
  async adjust({ id, manifest }: Planned, live: LiveObject | undefined): Promise<KubeObject> {
    const replicas = valueAt(live, ...REPLICAS);
    const isOurField = managesReplicas(ownEntryOf(live));
    const wanted = valueAt(manifest, ...REPLICAS);
    const wouldChange = wanted === undefined ? isOurField : wanted !== replicas;
    if (!live || replicas === undefined || !wouldChange || !(await this.#scales(id, live))) return manifest;
    // Leaving out a field that we alone manage would set it back to its default.
    return applyEdits(manifest, [{ path: REPLICAS, value: isOurField ? replicas : undefined }]);
  }

  /** The manifest to create in place of this live version. */
  async carryOver({ id, manifest }: Planned, old: LiveObject): Promise<KubeObject> {
    const value = valueAt(old, ...REPLICAS);
    return value !== undefined && (await this.#scales(id, old))
      ? applyEdits(manifest, [{ path: REPLICAS, value }])
      : manifest;
  }

  async #scales(id: Identity, live: LiveObject): Promise<boolean> {
    if (!id.namespace) return false;
    const existing = await getOrCreate(this.#live, id.namespace, () => this.#list(id.namespace));
    const declared = this.#declared.filter((one) => one.id.namespace === id.namespace).map(({ manifest }) => manifest);
    if ([...(existing ?? []), ...declared].some((autoscaler) => targets(autoscaler, id))) return true;
    return !existing && entriesOf(live).some((entry) => entry.subresource === 'scale' && managesReplicas(entry));
  }

  async #list(namespace: string): Promise<KubeObject[] | undefined> {
    const found = await attempt(listObjects(this.run.client, AUTOSCALERS, { namespace }));
    if (!(found instanceof ClusterError)) return found;
    this.run.warn(
      `cannot list the autoscalers of ${namespace}, so replicas stay wherever anything has scaled them: ${found.message}`,
    );
    return undefined;
  }
}

/** The autoscaler may be a manifest, of any shape. */
function targets(autoscaler: KubeObject, { group, kind, name }: Identity): boolean {
  const target = (field: string): string => stringAt(autoscaler, 'spec', 'scaleTargetRef', field);
  const groups = [group, ...(group === 'apps' ? ['', 'extensions'] : [])];
  return target('kind') === kind && target('name') === name && groups.includes(groupOf(target('apiVersion')));
}
