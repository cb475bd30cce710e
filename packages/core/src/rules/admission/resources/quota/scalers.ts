// The objects that decide a workload's replicas or amounts in its place.
import { groupKind, type KubeObject } from '../../../../object/identity.js';
import { isNumeric, stringAt, valueAt } from '../../../../object/json.js';
import { annotationOn } from '../../../../object/metadata.js';
import type { Context } from '../../../../object/rule.js';
import { hasUnknown } from '../amounts/circumstances.js';
import type { Reference, Scaler } from './facts.js';

export function scalerOf(object: KubeObject, context: Context<KubeObject>): Scaler | undefined {
  const { id, old } = context;
  switch (groupKind(id)) {
    case 'HorizontalPodAutoscaler.autoscaling': {
      const leastOf = (one: KubeObject): number =>
        hasUnknown(context, 'minReplicas') ? 0 : (numberAt(one, 'minReplicas') ?? 1);
      const most = hasUnknown(context, 'maxReplicas') ? undefined : numberAt(object, 'maxReplicas');
      return {
        target: targetOf(object, 'scaleTargetRef'),
        least: leastOf(object),
        leastBefore: old && leastOf(old),
        most,
      };
    }
    case 'ScaledObject.keda.sh': {
      const most = numberAt(object, 'maxReplicaCount');
      return {
        target: targetOf(object, 'scaleTargetRef'),
        least: leastOfKeda(object),
        leastBefore: old && leastOfKeda(old),
        most,
      };
    }
    case 'VerticalPodAutoscaler.autoscaling.k8s.io':
      if (stringAt(object, 'spec', 'updatePolicy', 'updateMode') === 'Off') return undefined;
      return { target: targetOf(object, 'targetRef') };
    default:
      return undefined;
  }
}

function leastOfKeda(object: KubeObject): number {
  if (annotationOn(object, 'autoscaling.keda.sh/paused-replicas')) return 0;
  return numberAt(object, 'idleReplicaCount') ?? numberAt(object, 'minReplicaCount') ?? 0;
}

/** KEDA takes a target with no kind for a Deployment. */
function targetOf(object: KubeObject, field: string): Reference {
  return {
    kind: stringAt(object, 'spec', field, 'kind') || 'Deployment',
    name: stringAt(object, 'spec', field, 'name'),
  };
}

function numberAt(object: KubeObject, field: string): number | undefined {
  const value = valueAt(object, 'spec', field);
  return isNumeric(value) ? Math.max(Math.trunc(Number(value)), 0) : undefined;
}
