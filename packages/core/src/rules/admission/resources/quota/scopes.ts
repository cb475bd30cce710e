// Which objects a quota with scopes applies to. Only pods and claims are ever in a scope.
import type { KubeObject } from '../../../../object/identity.js';
import { nanosOf } from '../../../../object/quantity.js';
import type { Context } from '../../../../object/rule.js';
import type { core } from '../../../../release/types.js';
import { COMPUTE } from '../../../../schema/built-in/defaults/pod-resources.js';
import { hasUnknown, hasUnknownAmount, releaseIn } from '../amounts/circumstances.js';
import { containersIn, SIDES } from '../amounts/pod.js';
import type { Quota } from './quota.js';

type Scope = core.ScopedResourceSelectorRequirement;

/** False too where a placeholder decides. */
export function isInScope({ scopes }: Quota, object: KubeObject, context: Context<KubeObject>): boolean {
  if (scopes.length === 0) return true;
  const { group, kind } = context.id;
  if (group !== '') return false;
  if (kind === 'Pod') return scopes.every((scope) => holdsPod(scope, (object as core.Pod).spec, context));
  return (
    kind === 'PersistentVolumeClaim' &&
    scopes.every((scope) => holdsClaim(scope, object as core.PersistentVolumeClaim, context))
  );
}

function holdsPod(scope: Scope, spec: core.PodSpec, context: Context<KubeObject>): boolean {
  switch (scope.scopeName) {
    case 'Terminating':
    case 'NotTerminating':
      return (spec.activeDeadlineSeconds !== undefined) === (scope.scopeName === 'Terminating');
    case 'BestEffort':
    case 'NotBestEffort':
      if (COMPUTE.some((name) => hasUnknownAmount(context, name))) return false;
      return isBestEffort(spec) === (scope.scopeName === 'BestEffort');
    case 'PriorityClass':
      return !hasUnknown(context, 'priorityClassName') && selects(scope, spec.priorityClassName);
    case 'CrossNamespacePodAffinity':
      return crossesNamespaces(spec);
    default:
      return false;
  }
}

function holdsClaim(scope: Scope, { spec }: core.PersistentVolumeClaim, context: Context<KubeObject>): boolean {
  return (
    scope.scopeName === 'VolumeAttributesClass' &&
    releaseIn(context).has('VolumeAttributesClass') &&
    !hasUnknown(context, 'volumeAttributesClassName') &&
    selects(scope, spec.volumeAttributesClassName)
  );
}

function selects({ operator, values = [] }: Scope, name = ''): boolean {
  if (operator === 'Exists' || operator === 'DoesNotExist') return (name !== '') === (operator === 'Exists');
  return (name !== '' && values.includes(name)) === (operator === 'In');
}

function isBestEffort(spec: core.PodSpec): boolean {
  const all = spec.resources ? [spec.resources] : containersIn(spec).map(({ container }) => container.resources);
  return all.every((resources) =>
    SIDES.every((side) => COMPUTE.every((name) => nanosOf(resources[side]?.[name]) <= 0n)),
  );
}

function crossesNamespaces({ affinity }: core.PodSpec): boolean {
  return [affinity?.podAffinity, affinity?.podAntiAffinity]
    .flatMap((one) => [
      ...(one?.requiredDuringSchedulingIgnoredDuringExecution ?? []),
      ...(one?.preferredDuringSchedulingIgnoredDuringExecution ?? []).map(({ podAffinityTerm }) => podAffinityTerm),
    ])
    .some(({ namespaces = [], namespaceSelector }) => namespaces.length > 0 || namespaceSelector !== undefined);
}
