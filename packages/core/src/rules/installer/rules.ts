// The rules of what fails under only one way to install. They run in a check alone, on files whose installer is known.
import type { RuleInfo } from '../../object/rule.js';

export const lastApplied: RuleInfo = {
  id: 'installer/last-applied',
  severity: 'warning',
  description:
    'Argo CD applies this object client-side, and it is too large for the annotation that keeps a copy of it.',
  remedy: 'Add the sync option ServerSideApply=true, to the Application or to the object.',
};

export const crdOrder: RuleInfo = {
  id: 'installer/crd-order',
  severity: 'warning',
  description:
    'A chart has a CRD and an object of its kind among its templates, so "helm install" fails on a new cluster.',
  remedy: 'Move the CRD to the folder "crds" or to a chart of its own, or make the object a post-install hook.',
};

export const hookOrder: RuleInfo = {
  id: 'installer/hook-order',
  severity: 'warning',
  description:
    'A hook, or a workload of an early sync wave, needs a ServiceAccount, ConfigMap, Secret or claim that its release makes only later.',
  remedy: 'Make what it needs a hook with a lower weight or wave, or let it run later.',
};

export const releaseSize: RuleInfo = {
  id: 'installer/release-size',
  severity: 'warning',
  description:
    "A release, with its chart's files, its values and its manifest, is too large for the Secret that Helm keeps it in.",
  remedy: 'List the files that it does not need in .helmignore, or split the chart.',
};

export const missingNamespace: RuleInfo = {
  id: 'installer/namespace',
  severity: 'warning',
  description: 'Flux delivers an object of a namespaced kind with no namespace, which it refuses to apply.',
  remedy: "Set the namespace in the object, in its kustomization, or as the Kustomization's targetNamespace.",
};

export const INSTALLER_RULES: readonly RuleInfo[] = [lastApplied, crdOrder, hookOrder, releaseSize, missingNamespace];
