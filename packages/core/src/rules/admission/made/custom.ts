// Custom workloads. Each is read as the built-in one that it resembles, though nothing has validated its template.

import { type FieldPath, stepOf } from '../../../object/field-path.js';
import type { KubeObject } from '../../../object/identity.js';
import { isObject, type Json, type JsonObject, listAt, objectAt, stringAt, valueAt } from '../../../object/json.js';
import { generatedName } from '../../../object/names.js';
import type { apps, core } from '../../../release/types.js';
import { ROLLOUT_METADATA } from '../../references/selected-pods.js';
import { fromClaimTemplates } from './claims.js';
import { fromDaemonSet } from './daemon-set.js';
import {
  annotation,
  decoded,
  HASH,
  IDENTITY_PLACES,
  label,
  type Made,
  type Maker,
  NAME,
  named,
  nameOf,
  OWNER_UID,
  type Owner,
  ownedBy,
  type Workshop,
} from './made.js';
import { POD_PLACES, POD_UNKNOWNS, podFrom, TEMPLATE, WHEN_RESUMED, whenScaled } from './pod.js';
import { REPLICA_SET_PLACES, replicaSetOf, unknownsOfReplicaSet } from './replica-set.js';
import { fromStatefulSet, REVISION_LABEL } from './stateful-set.js';

const AS_WRITTEN: Made['places'] = [[[], []]];

/** @param fields are those of the spec that it shares with the built-in kind */
function like<T extends Owner>(
  type: { apiVersion: string; kind: string },
  fields: readonly string[],
  make: (workload: T, workshop: Workshop, written: KubeObject) => Made[],
): Maker<KubeObject> {
  return (written, workshop, isUnknown) => {
    // A Rollout may borrow the template of a Deployment, which is then judged itself. Its own is an empty shell.
    if (valueAt(written, 'spec', 'workloadRef') || !isObject(valueAt(written, 'spec', 'template', 'spec'))) return [];
    const spec: JsonObject = {};
    for (const field of fields) spec[field] = valueAt(written, 'spec', field);
    let read = decoded({ ...type, metadata: written.metadata, spec }, workshop);
    // With no schema to go by, a placeholder stands in as text, whatever its field takes.
    for (const standIn of [1, false, []]) {
      const open = read.faults?.filter(({ field }) => isUnknown(field)) ?? [];
      if (open.length === 0) break;
      read = decoded(
        open.reduce<Json>((whole, { field }) => withValueAt(whole, field, standIn), read.object) as KubeObject,
        workshop,
      );
    }
    if (read.isUnreadable) {
      // Its controller cannot read it either, so it is the pods that are missed.
      const object = { apiVersion: 'v1', kind: 'Pod', metadata: read.object.metadata };
      return [{ ...read, object, places: AS_WRITTEN, count: 0, unknownFields: [], isCovered: false }];
    }
    const workload = { ...read.object, apiVersion: written.apiVersion, kind: written.kind } as unknown as T;
    return make(workload, workshop, written).map((made) => ({ ...made, isCovered: false }));
  };
}

function withValueAt(whole: Json | undefined, [first, ...rest]: FieldPath, value: Json): Json {
  if (first === undefined) return value;
  const step = stepOf(first);
  if (Array.isArray(whole)) return whole.map((item, index) => (index === step ? withValueAt(item, rest, value) : item));
  return { ...objectAt(whole), [step]: withValueAt(valueAt(whole, `${step}`), rest, value) };
}

const DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' };
const STATEFUL_SET = { apiVersion: 'apps/v1', kind: 'StatefulSet' };
const SCALED = ['replicas', 'selector', 'template'];
const ROLLOUT_HASH = 'rollouts-pod-template-hash';

const fromRollout = like<apps.Deployment>(DEPLOYMENT, SCALED, (rollout, _, written) => {
  const object = replicaSetOf(rollout, nameOf(rollout), ROLLOUT_HASH) as KubeObject;
  // A pod has these for as long as its revision has the role.
  const passing = ROLLOUT_METADATA.flatMap((way) => {
    const metadata = valueAt(written, 'spec', 'strategy', ...way);
    const keysOf = (map: string): string[] => Object.keys(objectAt(metadata, map));
    return [...keysOf('labels').map(label), ...keysOf('annotations').map(annotation)];
  });
  const unknownFields = [
    ...unknownsOfReplicaSet(ROLLOUT_HASH),
    ['metadata', 'annotations'],
    ...passing.map((field) => [...TEMPLATE, ...field]),
  ];
  return [{ object, places: REPLICA_SET_PLACES, count: 1, unknownFields, isCovered: false }];
});

const CONTROLLER = { apiVersion: 'v1', kind: 'ReplicationController' };
const IN_OPENSHIFT = "OpenShift's security context constraints fill in a pod's security settings";

const fromDeploymentConfig = like<core.ReplicationController>(CONTROLLER, SCALED, (config, _, written) => {
  const { replicas, selector } = config.spec;
  const template = config.spec.template as core.PodTemplateSpec;
  const name = `${nameOf(config)}-1`;
  const own = { deployment: name, deploymentconfig: nameOf(config) };
  template.metadata.labels = { ...template.metadata.labels, ...own };
  const inTemplate = (key: string): FieldPath => [...TEMPLATE, ...label(key)];
  const { namespace } = config.metadata;
  const labels = valueAt(written, 'metadata', 'labels');
  const object = {
    ...CONTROLLER,
    metadata: { name, namespace, labels, ownerReferences: ownedBy(config) },
    spec: { replicas, selector: { ...selector, ...own }, template },
    status: {},
  } as KubeObject;
  const isPaused = valueAt(written, 'spec', 'paused') === true;
  const made: Made = {
    object,
    places: [...named(...Object.keys(own).map(inTemplate)), ...IDENTITY_PLACES, ...AS_WRITTEN],
    count: isPaused ? 0 : 1,
    unknownFields: [
      NAME,
      OWNER_UID,
      ['metadata', 'annotations'],
      ['spec', 'selector'],
      inTemplate('deployment'),
      ...fillTriggeredImages(template.spec, written),
    ],
    isCovered: false,
    condition: isPaused ? WHEN_RESUMED : undefined,
    doubt: IN_OPENSHIFT,
  };
  return [made];
});

/** Gives the fields that it filled. */
function fillTriggeredImages(spec: core.PodSpec, config: KubeObject): FieldPath[] {
  const triggers = listAt(config, 'spec', 'triggers').filter((trigger) => stringAt(trigger, 'type') === 'ImageChange');
  const names = new Set(triggers.flatMap((trigger) => listAt(trigger, 'imageChangeParams', 'containerNames')));
  const filled: FieldPath[] = [];
  for (const list of ['initContainers', 'containers'] as const)
    for (const [index, container] of (spec[list] ?? []).entries()) {
      if (!names.has(container.name ?? '')) continue;
      container.image = 'xxxxx';
      filled.push([...TEMPLATE, 'spec', list, index, 'image']);
    }
  return filled;
}

/** Kruise adds gates for its updates in place, and a label for their state. */
const OF_KRUISE: readonly FieldPath[] = [['spec', 'readinessGates'], label('lifecycle.apps.kruise.io/state')];

const byKruise = (made: Made): Made =>
  made.object.kind === 'Pod' ? { ...made, unknownFields: [...made.unknownFields, ...OF_KRUISE] } : made;

const CLAIMING = [...SCALED, 'volumeClaimTemplates'];
const CLONE_LABELS = [REVISION_LABEL, 'pod-template-hash', 'apps.kruise.io/cloneset-instance-id'];

const fromCloneSet = like<apps.StatefulSet>(STATEFUL_SET, CLAIMING, (set, workshop) => {
  const { template, replicas = 1 } = set.spec;
  const name = generatedName(`${nameOf(set)}-`);
  const { volumes, places, claimNames, claims } = fromClaimTemplates(set, name, workshop);
  const labels = Object.fromEntries(CLONE_LABELS.map((key) => [key, HASH]));
  const pod = podFrom(set, template, { name, labels, spec: { volumes } }, workshop);
  const unknownFields = [...POD_UNKNOWNS, ...CLONE_LABELS.map(label), ...claimNames];
  const condition = whenScaled(replicas);
  return [{ ...pod, places: [...places, ...POD_PLACES], unknownFields }, ...claims].map((made) =>
    byKruise({ ...made, count: replicas, condition }),
  );
});

const fromKruiseStatefulSet = like<apps.StatefulSet>(
  STATEFUL_SET,
  [...CLAIMING, 'serviceName', 'ordinals'],
  (set, workshop) => fromStatefulSet(set, workshop).map(byKruise),
);

const fromKruiseDaemonSet = like<apps.DaemonSet>(
  { apiVersion: 'apps/v1', kind: 'DaemonSet' },
  ['selector', 'template'],
  (set, workshop) => fromDaemonSet(set, workshop).map(byKruise),
);

const BY_KIND: Readonly<Record<string, Maker<KubeObject>>> = {
  Rollout: fromRollout,
  DeploymentConfig: fromDeploymentConfig,
  CloneSet: fromCloneSet,
  StatefulSet: fromKruiseStatefulSet,
  DaemonSet: fromKruiseDaemonSet,
};

export const fromCustom: Maker<KubeObject> = (object, ...means) => BY_KIND[object.kind]?.(object, ...means) ?? [];
