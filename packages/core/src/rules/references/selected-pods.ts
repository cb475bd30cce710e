// The pods that a Service's selector picks, found by the rarest of its labels.
import type { KubeObject } from '../../object/identity.js';
import { type JsonObject, listAt, objectAt, stringAt } from '../../object/json.js';
import { controllerOf } from '../../object/metadata.js';
import { isProvidedPodLabel } from '../../object/provided.js';
import type { Inventory } from '../../object/rule.js';
import { WORKLOADS } from './kinds.js';
import { madePods } from './made.js';
import { podSpecOf, podTemplateOf } from './pod-spec.js';
import { defineIndex, holds, isKnowable, keyOf, lacks } from './reference.js';

/** Each label is `key=value`, and each port `name/protocol`. */
export type Pods = { labels: string[]; ports: string[] };
export type PodSelection = { namespace: string; labels: string[] };

/** Bounds the work for one Service, however many workloads its namespace has. */
export const MAX_CANDIDATES = 200;

/** Controllers add these to their pods, so no template has them. */
export const ADDED_LABELS = new Set([
  'pod-template-hash',
  'pod-template-generation',
  'controller-revision-hash',
  'statefulset.kubernetes.io/pod-name',
  'apps.kubernetes.io/pod-index',
  'job-name',
  'controller-uid',
  'batch.kubernetes.io/job-name',
  'batch.kubernetes.io/controller-uid',
  'batch.kubernetes.io/job-completion-index',
  'rollouts-pod-template-hash',
  'deploymentconfig',
]);
export const ROLLOUT_METADATA = [
  ['canary', 'canaryMetadata'],
  ['canary', 'stableMetadata'],
  ['blueGreen', 'activeMetadata'],
  ['blueGreen', 'previewMetadata'],
];

const podsByLabel = defineIndex<Pods>('pods-by-label', WORKLOADS, (workload, { kind, namespace }) => {
  // A Deployment keeps its past templates in ReplicaSets.
  if (kind === 'ReplicaSet' && controllerOf(workload)) return [];
  const pods = { labels: podLabelsOf(workload), ports: namedPortsOf(workload) };
  return pods.labels.map((label) => [keyOf(namespace, label), pods]);
});

export const POD_INDEXES = [podsByLabel, madePods];

/** Undefined for a Service whose endpoints do not follow from labels that manifests hold. */
export function selectionOf(service: KubeObject, namespace: string): PodSelection | undefined {
  if (stringAt(service, 'spec', 'type') === 'ExternalName') return undefined;
  const labels = labelsIn(objectAt(service, 'spec', 'selector'));
  const isOpen = (label: string): boolean => !isKnowable(label) || isProvidedPodLabel(namespace, label);
  return labels.length === 0 || labels.some(isOpen) ? undefined : { namespace, labels };
}

/** Undefined if the inventory cannot tell which pods are selected. */
export function selectedBy({ namespace, labels }: PodSelection, inventory: Inventory): Pods[] | undefined {
  if (!labels.every((label) => lacks(inventory, madePods, namespace, label))) return undefined;
  const counts = labels
    .map((label) => keyOf(namespace, label))
    .map((key) => ({ key, count: inventory.count(podsByLabel, key) ?? Infinity }));
  const { key, count } = counts.reduce((rarest, next) => (next.count < rarest.count ? next : rarest));
  if (count > MAX_CANDIDATES || (count > 0 && counts.some((one) => one.count === Infinity))) return undefined;
  return inventory
    .get(podsByLabel, key)
    ?.map(({ fact }) => fact)
    .filter((pods) => labels.every((label) => holds(pods.labels, label)));
}

export function portKey(name: string, port: JsonObject): string {
  return [name, stringAt(port, 'protocol') || 'TCP'].join('/');
}

function labelsIn(map: JsonObject): string[] {
  const keys = Object.keys(map).filter((key) => !ADDED_LABELS.has(key));
  return keys.map((key) => [key, typeof map[key] === 'object' ? '' : map[key]].join('='));
}

function podLabelsOf(workload: KubeObject): string[] {
  const written = labelsIn(objectAt(podTemplateOf(workload).value, 'metadata', 'labels'));
  if (workload.kind !== 'Rollout') return written;
  const byStage = ROLLOUT_METADATA.flatMap((way) => labelsIn(objectAt(workload, 'spec', 'strategy', ...way, 'labels')));
  return [...new Set([...written, ...byStage])];
}

/** Of the init containers, only a sidecar serves a port. */
function namedPortsOf(workload: KubeObject): string[] {
  const { value: spec } = podSpecOf(workload);
  const sidecars = listAt(spec, 'initContainers').filter((init) => stringAt(init, 'restartPolicy') === 'Always');
  const ports: string[] = [];
  for (const container of listAt(spec, 'containers').concat(sidecars)) {
    for (const port of listAt(container, 'ports')) {
      const name = stringAt(port, 'name');
      if (name) ports.push(portKey(name, objectAt(port)));
    }
  }
  return ports;
}
