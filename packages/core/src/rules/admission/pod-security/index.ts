import type { Finding } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import { mayBeRecreated } from '../../../object/live.js';
import { type Context, defineRule, type Rule } from '../../../object/rule.js';
import type { core } from '../../../release/types.js';
import { NAMESPACE, POD } from '../../references/kinds.js';
import { evaluate } from './evaluate.js';
import { hasPodSecurityLabel, misspeltLabels } from './labels.js';

const podSecurity = defineRule<core.Pod | core.Namespace>({
  id: 'admission/pod-security',
  severity: 'error',
  description:
    "A pod falls short of the Pod Security level that its Namespace, or else the config's podSecurity, enforces. A level that the Namespace only warns of gives warnings, and so does a misspelt label.",
  remedy:
    'Set the field as the finding says, or label the Namespace with a lower level. If the cluster exempts the pod, add an exception.',
  checks: [POD, NAMESPACE],
  judgesMade: true,
  check: (object, context) =>
    context.id.kind === NAMESPACE.kind
      ? misspeltLabels(object as core.Namespace)
      : checkPod(object as core.Pod, context as Context<core.Pod>),
});

function checkPod(pod: core.Pod, context: Context<core.Pod>): Finding[] {
  const namespace = context.surroundings?.get<core.Namespace>(NAMESPACE, '', context.id.namespace);
  if (!context.podSecurity && !(namespace && hasPodSecurityLabel(namespace.object))) return [];
  const { old } = context;
  // The server judges a stored Pod again only when it gets another image.
  if (old && !mayBeRecreated(pod as KubeObject) && imagesOf(old) === imagesOf(pod)) return [];
  return evaluate(pod, context, namespace);
}

function imagesOf({ spec: { initContainers = [], containers = [] } }: core.Pod): string {
  return JSON.stringify([initContainers, containers].map((list) => list.map(({ image }) => image)));
}

export const POD_SECURITY_RULES: readonly Rule[] = [podSecurity];
