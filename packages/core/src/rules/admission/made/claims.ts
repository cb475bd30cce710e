// The claims of a workload's volumeClaimTemplates, and those of a pod's ephemeral volumes.
import type { FieldPath } from '../../../object/field-path.js';
import type { Place } from '../../../object/relay.js';
import type { apps, core } from '../../../release/types.js';
import {
  decoded,
  IDENTITY_PLACES,
  type Made,
  type Maker,
  NAME,
  nameOf,
  OWNER_UID,
  ownedBy,
  type Workshop,
} from './made.js';

const CLAIM = { apiVersion: 'v1', kind: 'PersistentVolumeClaim' };
const TEMPLATES: FieldPath = ['spec', 'volumeClaimTemplates'];

export interface ClaimTemplates {
  /** The pod's volumes. */
  volumes: core.Volume[] | undefined;
  /** Where those come from. */
  places: Place[];
  /** The fields of the pod that hold the claims' names. */
  claimNames: FieldPath[];
  claims: Omit<Made, 'count'>[];
}

/** The claims' volumes come first, and replace those of the same names. */
export function fromClaimTemplates(
  { metadata: { namespace }, spec }: ClaimingWorkload,
  podName: string,
  workshop: Workshop,
): ClaimTemplates {
  const { volumeClaimTemplates: templates = [], template, selector } = spec;
  const own = template.spec.volumes;
  const made: ClaimTemplates = { volumes: own, places: [], claimNames: [], claims: [] };
  if (templates.length === 0) return made;
  const volumes: core.Volume[] = [];
  // Of two templates with one name, the later counts.
  const indexes = new Map(templates.map(({ metadata }, index) => [metadata.name ?? '', index]));
  for (const [volumeName, index] of indexes) {
    const { metadata, spec: wanted } = templates[index] as core.PersistentVolumeClaim;
    const name = `${volumeName}-${podName}`;
    const written = [...TEMPLATES, index];
    made.places.push([['spec', 'volumes', volumes.length], [...written, ...NAME], 'derived']);
    made.claimNames.push(['spec', 'volumes', volumes.length, 'persistentVolumeClaim', 'claimName']);
    volumes.push({ name: volumeName, persistentVolumeClaim: { claimName: name } });
    const labels = { ...metadata.labels, ...selector?.matchLabels };
    const { annotations, finalizers } = metadata;
    const claim = { ...CLAIM, metadata: { name, namespace, labels, annotations, finalizers }, spec: wanted };
    made.claims.push({
      ...decoded(claim, workshop),
      places: [[NAME, [...written, ...NAME], 'derived'], ...IDENTITY_PLACES, [[], written]],
      unknownFields: [NAME],
      isCovered: false,
      outlivesUpdates: true,
    });
  }
  for (const [index, volume] of (own ?? []).entries()) {
    if (indexes.has(volume.name ?? '')) continue;
    made.places.push([
      ['spec', 'volumes', volumes.length],
      ['spec', 'template', 'spec', 'volumes', index],
    ]);
    volumes.push(volume);
  }
  return { ...made, volumes };
}

interface ClaimingWorkload {
  metadata: { namespace?: string };
  spec: Pick<apps.StatefulSetSpec, 'volumeClaimTemplates' | 'template' | 'selector'>;
}

export const fromPod: Maker<core.Pod> = (pod, workshop) => {
  const made: Made[] = [];
  pod.spec.volumes?.forEach(({ name: volumeName, ephemeral }, index) => {
    if (!ephemeral?.volumeClaimTemplate) return;
    const { metadata, spec } = ephemeral.volumeClaimTemplate;
    const { labels, annotations } = metadata;
    const { namespace } = pod.metadata;
    const name = `${nameOf(pod)}-${volumeName}`;
    const claim = { ...CLAIM, metadata: { name, namespace, labels, annotations, ownerReferences: ownedBy(pod) }, spec };
    const volume = ['spec', 'volumes', index];
    made.push({
      ...decoded(claim, workshop),
      places: [
        [NAME, [...volume, 'name'], 'derived'],
        ...IDENTITY_PLACES,
        [[], [...volume, 'ephemeral', 'volumeClaimTemplate']],
      ],
      count: 1,
      unknownFields: [OWNER_UID],
      isCovered: true,
    });
  });
  return made;
};
