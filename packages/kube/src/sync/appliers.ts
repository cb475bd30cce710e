// Tells the managers that applied a manifest to an object from the controllers and people that changed it since.

import { groupOf, type KubeObject } from '@keelguard/core/object/identity';
import { LAST_APPLIED } from '@keelguard/core/object/live';
import { controllerOf } from '../client/objects.js';
import type { LiveObject } from '../client/resource.js';
import { FIELD_MANAGER } from './apply-set.js';
import { type Field, fieldsOf, isWithin, valueOfField } from './field-set.js';
import { entriesOf, HOLDER, type ManagedFieldsEntry, REPLICAS } from './managed-fields.js';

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

/** The entries of its `managedFields` that applied a manifest, but never one of Keelguard's own. */
export function appliersOf(live: LiveObject, manifest: KubeObject): ManagedFieldsEntry[] {
  const entries = entriesOf(live).filter(
    ({ manager, subresource }) => !subresource && manager !== FIELD_MANAGER && manager !== HOLDER,
  );
  const known = entries.filter((entry) => isKnownTool(entry, live));
  if (controllerOf(live)) return known;
  // Beside a tool, a plain update is a change that somebody made afterwards.
  const others = entries.filter((entry) => !known.includes(entry) && (known.length === 0 || isApply(entry)));
  return [...known, ...others.filter((entry) => appliedMostOf(manifest, entry, entriesOf(live)))];
}

const isApply = (entry: ManagedFieldsEntry): boolean => entry.operation === 'Apply';

function isKnownTool(entry: ManagedFieldsEntry, live: LiveObject): boolean {
  const manager = entry.manager ?? '';
  // To an Application it is the controller, which records its operations there.
  if (manager === 'argocd-application-controller' && groupOf(live.apiVersion) === 'argoproj.io') return false;
  if (TOOLS.some((name) => name.test(manager)) || (manager === 'kubectl' && isApply(entry))) return true;
  // A controller copies its parent's annotations to the child.
  if (EDITOR.test(manager) || controllerOf(live)) return false;
  return fieldsOf(entry).some((field) => SIGNATURES.some((signature) => isWithin(field, signature)));
}

/** Recognises a pipeline or a client library that applies under a name of its own. A controller sets only its own few fields. */
function appliedMostOf(manifest: KubeObject, entry: ManagedFieldsEntry, all: readonly ManagedFieldsEntry[]): boolean {
  if ([EDITOR, CONTROLLER].some((name) => name.test(entry.manager ?? ''))) return false;
  const declaredIn = (entries: readonly ManagedFieldsEntry[]): number => {
    const fields = entries.flatMap(fieldsOf).filter((field) => !isWithin(field, REPLICAS));
    return new Set(fields.filter((field) => valueOfField(manifest, field) !== undefined).map(String)).size;
  };
  return all.length === 1 || declaredIn([entry]) * 2 > declaredIn(all);
}
