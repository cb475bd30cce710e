// The rules of delivery by Flux and Argo CD. Their faults are found in delivery/ and workflows/check/.
import type { RuleInfo } from '../object/rule.js';

export const missingPath: RuleInfo = {
  id: 'gitops/path',
  severity: 'error',
  description: 'A Flux or Argo CD object names a folder, a chart or a file that its source does not have.',
  remedy: 'Correct the path, or add what is missing.',
};

export const missingSource: RuleInfo = {
  id: 'gitops/source',
  severity: 'error',
  description:
    'A sourceRef, a chartRef or a project names an object that its cluster does not get, or Argo CD refuses a source or a destination.',
  remedy: 'Correct the name or the option. Deliver an object that is missing, or supply it with --existing.',
};

export const dependsOn: RuleInfo = {
  id: 'gitops/depends-on',
  severity: 'error',
  description: 'A Flux object waits for one that its cluster does not get, or for one that waits for it in turn.',
  remedy: 'Correct the name or the namespace, or break the loop.',
};

export const badValues: RuleInfo = {
  id: 'gitops/values',
  severity: 'error',
  description: "A release's values are not there, cannot be read, or are refused by the chart's schema.",
  remedy: 'Correct the value or the reference, or supply the ConfigMap or Secret with --existing.',
};

export const badVariable: RuleInfo = {
  id: 'gitops/variable',
  severity: 'error',
  description:
    "A placeholder has no value, or cannot be filled in by Flux's postBuild or by an ApplicationSet, or gives two Applications one name.",
  remedy: 'Define the variable, give it a default, or supply it with --var. In Flux, text starts with "$$".',
};

export const sharedObject: RuleInfo = {
  id: 'gitops/shared-object',
  severity: 'warning',
  description: 'Two Flux or Argo CD objects deliver one object to a cluster, so each may overwrite or prune it.',
  remedy: 'Let only one of them deliver it.',
};

export const GITOPS_RULES: readonly RuleInfo[] = [
  missingPath,
  missingSource,
  dependsOn,
  badValues,
  badVariable,
  sharedObject,
];
