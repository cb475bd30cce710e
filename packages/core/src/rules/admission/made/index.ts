// What controllers make from an object.
import { type FieldPath, isWithin } from '../../../object/field-path.js';
import { type Identity, type KubeObject, typeOf } from '../../../object/identity.js';
import { isObject, stringAt } from '../../../object/json.js';
import { isLive } from '../../../object/live.js';
import { getOrCreate } from '../../../object/maps.js';
import { controllerOf, isTerminating } from '../../../object/metadata.js';
import type { Release } from '../../../release/release.js';
import { Catalog } from '../../../schema/built-in/catalog.js';
import { decodeBuiltIn } from '../../../schema/built-in/decode.js';
import { fromPod } from './claims.js';
import { fromCustom } from './custom.js';
import { fromDaemonSet } from './daemon-set.js';
import { fromCronJob, fromJob } from './job.js';
import type { Made, Maker, Workshop } from './made.js';
import { fromDeployment, fromReplicaSet } from './replica-set.js';
import { fromStatefulSet } from './stateful-set.js';

/** Its module is loaded on first use. */
const custom: Maker<KubeObject> = (...given) => fromCustom(...given);

/** By kind, and then by group. */
const MAKERS = new Map<string, Readonly<Record<string, Maker<never>>>>([
  ['Pod', { '': fromPod }],
  ['ReplicationController', { '': fromReplicaSet }],
  ['ReplicaSet', { apps: fromReplicaSet }],
  ['Deployment', { apps: fromDeployment }],
  ['StatefulSet', { apps: fromStatefulSet, 'apps.kruise.io': custom }],
  ['DaemonSet', { apps: fromDaemonSet, 'apps.kruise.io': custom }],
  ['Job', { batch: fromJob }],
  ['CronJob', { batch: fromCronJob }],
  ['Rollout', { 'argoproj.io': custom }],
  ['DeploymentConfig', { 'apps.openshift.io': custom }],
  ['CloneSet', { 'apps.kruise.io': custom }],
]);

type Type = Pick<Identity, 'group' | 'kind'>;

function makerOf({ group, kind }: Type): Maker<KubeObject> | undefined {
  const makers = MAKERS.get(kind);
  return makers && Object.hasOwn(makers, group) ? (makers[group] as Maker<KubeObject>) : undefined;
}

/** What its own controller makes from a decoded object. That may be a maker in turn. */
export function madeFrom(
  object: KubeObject,
  type: Type,
  workshop: Workshop,
  unknownFields: readonly FieldPath[] = [],
): Made[] {
  const make = makerOf(type);
  if (!make || !isObject(object.metadata) || isSettled(object)) return [];
  return make(object, workshop, (field) => unknownFields.some((unknown) => isWithin(field, unknown)));
}

const workshops = new WeakMap<Release, Workshop>();

function workshopOf(release: Release): Workshop {
  const catalog = new Catalog(release);
  const types = new Map(release.kinds.map(({ apiVersion, kind, type }) => [`${apiVersion} ${kind}`, type]));
  return {
    release,
    decode(object) {
      const { value, ...rest } = decodeBuiltIn(object, types.get(`${object.apiVersion} ${object.kind}`) ?? '', catalog);
      return { object: value as KubeObject, ...rest };
    },
  };
}

/** All that comes of a decoded manifest if no mutator steps in, with how many of each are wanted in all. */
export function allMadeFrom(object: KubeObject, release: Release, times = 1): Pick<Made, 'object' | 'count'>[] {
  const workshop = getOrCreate(workshops, release, () => workshopOf(release));
  return madeFrom(object, typeOf(object), workshop)
    .filter(({ isUnreadable }) => !isUnreadable)
    .flatMap((made) => [
      { object: made.object, count: times * made.count },
      ...allMadeFrom(made.object, release, times * made.count),
    ]);
}

/** An object from a cluster that makes nothing more, or for which another workload answers. */
function isSettled(object: KubeObject): boolean {
  if (!isLive(object)) return false;
  if (object.kind === 'Pod' || isTerminating(object)) return true;
  const owner = controllerOf(object);
  return makerOf(typeOf({ apiVersion: stringAt(owner, 'apiVersion'), kind: stringAt(owner, 'kind') })) !== undefined;
}
