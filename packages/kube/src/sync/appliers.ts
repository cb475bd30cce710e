// Tells the managers that applied a manifest to an object from the controllers and people that changed it since.

import { groupOf, type KubeObject } from '@keelguard/core/object/identity';
import { type Json, stringAt } from '@keelguard/core/object/json';
import { LAST_APPLIED } from '@keelguard/core/object/live';
import { controllerOf } from '@keelguard/core/object/metadata';
import { FIELD_MANAGER } from './apply-set.js';
import { type Field, fieldsOf, isWithin, valueOfField } from './field-set.js';
import { entriesOf, HOLDER, REPLICAS } from './managed-fields.js';

/** Most tools take the name of their program, with whatever version or ending it has. */
const TOOLS = [
  /^kubectl-(?:client-side-apply|last-applied|create|replace|run|expose)$/,
  /^helm(?:-controller|[-_]?v?\d.*|\.exe)?$/,
  /^(?:kustomize-controller|flux|flux-operator|fleetagent)$/,
  /^argocd-(?:application-)?controller$/,
  /^(?:kapp|tanka|werf|timoni)$/,
  /^(?:terraform|pulumi)/i,
];
/** Whoever set one of these is such a tool under another name. */
const SIGNATURES: readonly Field[] = [
  ['f:annotations', 'f:meta.helm.sh/release-name'],
  ['f:annotations', `f:${LAST_APPLIED}`],
  ['f:annotations', 'f:argocd.argoproj.io/tracking-id'],
  ['f:annotations', 'f:kapp.k14s.io/identity'],
  ['f:labels', 'f:kustomize.toolkit.fluxcd.io/name'],
].map((field) => ['f:metadata', ...field]);
/** `before-first-apply` stands for everybody who wrote before the server kept track. */
const EDITOR = /^(?:kubectl-.*|argocd-server|before-first-apply)$/;
/** Kubebuilder names every operator's program `manager`. */
const CONTROLLER = /controller|operator|scaler|injector|^manager$|^cert-manager/i;

/** Of the entries in its `managedFields`, but never one of Keelguard's own. */
export function appliersOf(live: KubeObject, manifest: KubeObject): Json[] {
  const entries = entriesOf(live).filter(
    (entry) => !stringAt(entry, 'subresource') && ![FIELD_MANAGER, HOLDER].includes(stringAt(entry, 'manager')),
  );
  const known = entries.filter((entry) => isKnownTool(entry, live));
  if (controllerOf(live)) return known;
  // Beside a tool, a plain update is a change that somebody made afterwards.
  const others = entries.filter((entry) => !known.includes(entry) && (known.length === 0 || isApply(entry)));
  return [...known, ...others.filter((entry) => appliedMostOf(manifest, entry, entriesOf(live)))];
}

const isApply = (entry: Json): boolean => stringAt(entry, 'operation') === 'Apply';

function isKnownTool(entry: Json, live: KubeObject): boolean {
  const manager = stringAt(entry, 'manager');
  // To an Application it is the controller, which records its operations there.
  if (manager === 'argocd-application-controller' && groupOf(live.apiVersion) === 'argoproj.io') return false;
  if (TOOLS.some((name) => name.test(manager)) || (manager === 'kubectl' && isApply(entry))) return true;
  // A controller copies its parent's annotations to the child.
  if (EDITOR.test(manager) || controllerOf(live)) return false;
  return fieldsOf(entry).some((field) => SIGNATURES.some((signature) => isWithin(field, signature)));
}

/** For a pipeline or a client library, under a name of its own. A controller sets only its own few fields. */
function appliedMostOf(manifest: KubeObject, entry: Json, all: readonly Json[]): boolean {
  if ([EDITOR, CONTROLLER].some((name) => name.test(stringAt(entry, 'manager')))) return false;
  const declaredIn = (entries: readonly Json[]): number => {
    const fields = entries.flatMap(fieldsOf).filter((field) => !isWithin(field, REPLICAS));
    return new Set(fields.filter((field) => valueOfField(manifest, field) !== undefined).map(String)).size;
  };
  return all.length === 1 || declaredIn([entry]) * 2 > declaredIn(all);
}
