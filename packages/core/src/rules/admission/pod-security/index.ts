import type { KubeObject } from '../../../object/identity.js';
import { mayBeRecreated } from '../../../object/live.js';
import { defineRule } from '../../../object/rule.js';
import type { core } from '../../../release/types.js';
import { NAMESPACE, POD, POD_TEMPLATE } from '../../references/kinds.js';
import { evaluatePod, evaluateTemplate } from './evaluate.js';
import { hasPodSecurityLabel, misspeltLabels } from './labels.js';

export const podSecurity = defineRule<core.Pod | core.PodTemplate | core.Namespace>({
  id: 'admission/pod-security',
  severity: 'error',
  description:
    "A pod falls short of the Pod Security level that its Namespace, or else the config's podSecurity, enforces. A level that the Namespace only warns of gives warnings, and so does a misspelt label.",
  remedy:
    'Set the field as the finding says, or label the Namespace with a lower level. If the cluster exempts the pod, add an exception.',
  checks: [POD, POD_TEMPLATE, NAMESPACE],
  judgesMade: true,
  check(object, context) {
    const { id, surroundings } = context;
    if (id.kind === NAMESPACE.kind) return misspeltLabels(object as core.Namespace);
    const namespace = surroundings?.get<core.Namespace>(NAMESPACE, '', id.namespace);
    if (!context.podSecurity && !(namespace && hasPodSecurityLabel(namespace.object))) return [];
    if (id.kind === POD_TEMPLATE.kind) return evaluateTemplate(object as core.PodTemplate, context, namespace);
    const pod = object as core.Pod;
    return isJudged(pod, context.old as core.Pod | undefined) ? evaluatePod(pod, context, namespace) : [];
  },
});

/** The server judges a stored Pod again only when it gets another image. */
function isJudged(pod: core.Pod, old: core.Pod | undefined): boolean {
  return !old || mayBeRecreated(pod as KubeObject) || imagesOf(old) !== imagesOf(pod);
}

function imagesOf({ spec: { initContainers = [], containers = [] } }: core.Pod): string {
  return JSON.stringify([initContainers, containers].map((list) => list.map(({ image }) => image)));
}
