// The classes that pods, claims and Ingresses name. They come with a cluster, so only the cluster can tell that one is missing.

import type { PathSegment } from '../../object/field-path.js';
import { notFound } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { type Json, stringAt, valueAt } from '../../object/json.js';
import type { Index, KindMatch } from '../../object/rule.js';
import { CLASS_ANNOTATION } from '../kubernetes/storage/claim-update.js';
import {
  INGRESS,
  INGRESS_CLASS,
  PRIORITY_CLASS,
  RUNTIME_CLASS,
  STORAGE_CLASS,
  VOLUME,
  VOLUME_CLAIM,
  WITH_POD_SPEC,
} from './kinds.js';
import { Part, podSpecOf } from './pod-spec.js';
import {
  defineIndex,
  defineReference,
  describeAbsence,
  indexByName,
  isKnowable,
  keyOf,
  lacks,
  lookupOf,
  type ReferenceRule,
} from './reference.js';

const REMEDY = 'Correct the name, or add the class to the input or the cluster.';

type Use = { name: string; path: PathSegment[] };

interface ClassReference extends Pick<ReferenceRule, 'id' | 'description' | 'checks'> {
  type: KindMatch;
  consequence: string;
  useIn(object: KubeObject): Use | undefined;
}

const classesOf = (type: KindMatch): Index<null> => indexByName(type, () => null);

function useAt(part: Part, ...way: string[]): Use | undefined {
  const name = stringAt(part.value, ...way);
  return isKnowable(name) ? { name, path: [...part.path, ...way] } : undefined;
}

function classReference({ type, consequence, useIn, ...rule }: ClassReference): ReferenceRule {
  const classes = classesOf(type);
  return defineReference<Use>({
    ...rule,
    remedy: REMEDY,
    needsCluster: true,
    across: {
      reads: [classes],
      ask: useIn,
      answer: ({ name, path }, inventory) =>
        lacks(inventory, classes, '', name)
          ? [notFound(path, `${describeAbsence(type, '', name)}, ${consequence}`)]
          : [],
    },
    lookups: ({ name }) => [lookupOf(type, '', name)],
  });
}

const priorityClass = classReference({
  id: 'references/priority-class',
  description: 'A pod names a PriorityClass that is in neither the input nor the cluster. Offline, it says nothing.',
  checks: WITH_POD_SPEC,
  type: PRIORITY_CLASS,
  consequence: 'and the server refuses pods until it exists',
  useIn(workload) {
    const use = useAt(podSpecOf(workload), 'priorityClassName');
    // Every cluster has the same two classes with this prefix, so the check of the pod settles those.
    return use?.name.startsWith('system-') ? undefined : use;
  },
});

const runtimeClass = classReference({
  id: 'references/runtime-class',
  description: 'A pod names a RuntimeClass that is in neither the input nor the cluster. Offline, it says nothing.',
  checks: WITH_POD_SPEC,
  type: RUNTIME_CLASS,
  consequence: 'and the server refuses pods until it exists',
  useIn: (workload) => useAt(podSpecOf(workload), 'runtimeClassName'),
});

const ingressClass = classReference({
  id: 'references/ingress-class',
  description:
    'An Ingress names an IngressClass that is in neither the input nor the cluster. Offline, it says nothing.',
  checks: [INGRESS],
  type: INGRESS_CLASS,
  consequence: 'so a controller may pass over this Ingress',
  useIn: (ingress) => useAt(new Part(ingress), 'spec', 'ingressClassName'),
});

const storageClasses = classesOf(STORAGE_CLASS);

/** A claim binds to a volume of its class's name, whether or not such a class exists. */
const volumesByClass = defineIndex<null>('volumes-by-class', [VOLUME], (volume) => {
  const name = storageClassIn(new Part(volume))?.name;
  return name ? [[keyOf('', name), null]] : [];
});

/** The annotation wins over `storageClassName`. */
function storageClassIn(holder: Part): Use | undefined {
  const name = valueAt(holder.value, 'metadata', 'annotations', CLASS_ANNOTATION);
  if (typeof name !== 'string') return useAt(holder, 'spec', 'storageClassName');
  const path = [...holder.path, 'metadata', 'annotations', { key: CLASS_ANNOTATION }];
  return isKnowable(name) ? { name, path } : undefined;
}

const isBound = (claim: Json | undefined): boolean => stringAt(claim, 'spec', 'volumeName') !== '';

const storageClass = defineReference<Use[]>({
  id: 'references/storage-class',
  description:
    'A claim names a StorageClass that is in neither the input nor the cluster, and that no PersistentVolume has. Offline, it says nothing.',
  remedy: REMEDY,
  checks: [VOLUME_CLAIM, ...WITH_POD_SPEC],
  needsCluster: true,
  across: {
    reads: [storageClasses, volumesByClass],
    ask(object, { id, old }) {
      if (isBound(old)) return undefined;
      const whole = new Part(object);
      const claims =
        id.kind === VOLUME_CLAIM.kind
          ? [whole]
          : podSpecOf(object)
              .items('volumes')
              .flatMap((volume) => volume.at('ephemeral', 'volumeClaimTemplate') ?? [])
              .concat(whole.items('spec', 'volumeClaimTemplates'));
      const uses = claims.flatMap((claim) => (isBound(claim.value) ? [] : (storageClassIn(claim) ?? [])));
      return uses.length > 0 ? uses : undefined;
    },
    answer: (uses, inventory) =>
      uses
        .filter(({ name }) => lacks(inventory, storageClasses, '', name) && lacks(inventory, volumesByClass, '', name))
        .map(({ name, path }) =>
          notFound(path, `${describeAbsence(STORAGE_CLASS, '', name)}, so no volume is provisioned for the claim`),
        ),
  },
  lookups: (uses) => uses.map(({ name }) => lookupOf(STORAGE_CLASS, '', name)),
  lastResort: { ...VOLUME, namespace: '' },
});

export const CLASS_REFERENCES: readonly ReferenceRule[] = [priorityClass, runtimeClass, storageClass, ingressClass];
