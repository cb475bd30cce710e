import { invalid } from '../../object/finding.js';
import { groupKind, type Identity } from '../../object/identity.js';
import { isNumeric, objectAt, valueAt } from '../../object/json.js';
import { ANY_KIND, type Context, defineRule } from '../../object/rule.js';
import { type Feature, releaseOf } from '../../release/release.js';
import { findBareFinalizers } from './finalizer.js';
import { isStored, validateObjectMeta } from './object-meta.js';

/** The built-in kinds that, like custom ones, take a finalizer with no domain: by group, or by kind and group. */
const FREE_FINALIZERS = new Set([
  'admissionregistration.k8s.io',
  'apiextensions.k8s.io',
  'apiregistration.k8s.io',
  'Event',
  'Lease.coordination.k8s.io',
  'PodDisruptionBudget.policy',
  'RuntimeClass.node.k8s.io',
]);

/** The built-in kinds that, like custom ones, are given a generation on create: by group, or by kind and group. */
const COUNTS_GENERATIONS = new Set([
  ...['admissionregistration', 'apiextensions', 'discovery', 'flowcontrol.apiserver', 'scheduling'].map(
    (name) => `${name}.k8s.io`,
  ),
  ...['batch', 'policy', 'DaemonSet.apps', 'Deployment.apps', 'ReplicaSet.apps', 'StatefulSet.apps'],
  ...['Ingress', 'IngressClass', 'NetworkPolicy'].map((kind) => `${kind}.networking.k8s.io`),
  ...['DeviceClass', 'DeviceTaintRule', 'ResourceSlice'].map((kind) => `${kind}.resource.k8s.io`),
  ...['PodTemplate', 'ReplicationController'],
]);

const COUNTS_GENERATIONS_WITH = new Map<string, Feature>([
  ['HorizontalPodAutoscaler.autoscaling', 'HPAGeneration'],
  ['Pod', 'countsPodGenerations'],
]);

export const metadata = defineRule({
  id: 'kubernetes/metadata',
  severity: 'error',
  description: "An object's labels, annotations, finalizers, owner references or generation are not allowed.",
  remedy: 'Correct the entry that the message names. Text that a label cannot hold fits in an annotation.',
  checks: [ANY_KIND],
  check(object, context) {
    const { id, builtIn } = context;
    if (!isStored(id)) return [];
    const findings = validateObjectMeta(objectAt(object, 'metadata'), ['metadata']);
    if (builtIn && !isAmong(FREE_FINALIZERS, id))
      for (const finding of findBareFinalizers(object)) findings.push(finding);
    const generation = valueAt(object, 'metadata', 'generation');
    if (isNumeric(generation) && generation < 0 && keepsGeneration(context))
      findings.push(
        invalid(['metadata', 'generation'], `the generation is ${generation}, but must be 0 or more; remove it`),
      );
    return findings;
  },
});

function keepsGeneration({ id, builtIn, old, kubernetesVersion, featureGates }: Context<unknown>): boolean {
  if (!builtIn || old || isAmong(COUNTS_GENERATIONS, id)) return false;
  const feature = COUNTS_GENERATIONS_WITH.get(groupKind(id));
  return !feature || !releaseOf(kubernetesVersion, featureGates).has(feature);
}

function isAmong(groupsAndKinds: ReadonlySet<string>, id: Identity): boolean {
  return groupsAndKinds.has(id.group) || groupsAndKinds.has(groupKind(id));
}
