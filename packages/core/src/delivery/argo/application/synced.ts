// From what an Application's sources give to what a sync sends to the cluster, and how.
import type { ManifestFile } from '../../../manifest/file.js';
import type { Tracer } from '../../../manifest/written.js';
import { type FieldPath, formatPath } from '../../../object/field-path.js';
import { identityKey } from '../../../object/identity.js';
import { isObject, listAt, stringAt, valueAt } from '../../../object/json.js';
import { type Declared, declaredIn } from '../../declared.js';
import type { Outcome } from '../../tool.js';
import type { Field } from '../spec/field.js';
import { isNeverApplied, mayHoldHook } from './hooks.js';
import { lastOfEachName } from './repeated.js';
import { withVaultPlaceholders } from './vault.js';
import { without } from './without.js';

export function asSynced(outcomes: readonly Outcome[], spec: Field): Outcome[] {
  const namespace = spec.at('destination', 'namespace');
  const options = listAt(spec.value, 'syncPolicy', 'syncOptions');
  const isClientSide = !options.includes('ServerSideApply=true') && !options.includes('Replace=true');
  const installer = isClientSide ? 'Argo CD, client-side' : 'Argo CD';
  const labels = valueAt(spec.value, 'syncPolicy', 'managedNamespaceMetadata', 'labels');
  const namespaceLabels = options.includes('CreateNamespace=true') && isObject(labels) ? labels : undefined;
  const synced = (file: ManifestFile): ManifestFile[] =>
    (mayHoldHook(file) ? without(file, isNeverApplied) : [file]).map((kept) => ({
      ...withVaultPlaceholders(kept),
      namespace: namespace.text || undefined,
      namespaceLabels,
      tracer: namespace.text ? tracingNamespace(kept, namespace) : kept.tracer,
      installer,
    }));
  return lastWins(
    outcomes.map((outcome) => ({ ...outcome, files: outcome.files && lastOfEachName(outcome.files.flatMap(synced)) })),
  );
}

/** An object that names no namespace gets the destination's, so that is the line to mend. */
function tracingNamespace({ tracer, source }: ManifestFile, { written }: Field): Tracer {
  return (object) => {
    const trace = tracer?.(object);
    if (stringAt(object, 'metadata', 'namespace') || (!trace && source.isRendered)) return trace;
    const isOfNamespace = (field: FieldPath): boolean => formatPath(field) === 'metadata.namespace';
    return {
      ...trace,
      inputs: trace?.inputs ?? [],
      placeOf: (field) => (isOfNamespace(field) ? written.placeOf([]) : trace?.placeOf(field)),
    };
  };
}

/** This is how one source overrides an object of another, so it is no fault. */
function lastWins(outcomes: Outcome[]): Outcome[] {
  if (outcomes.filter(({ files }) => files?.length).length < 2) return outcomes;
  const later = new Set<string>();
  const isRepeated = ({ id }: Declared): boolean => id.name !== '' && later.has(identityKey(id));
  const kept = outcomes.toReversed().map((outcome) => {
    const files = outcome.files?.flatMap((file) => without(file, isRepeated)) ?? [];
    for (const { id } of files.flatMap(declaredIn)) later.add(identityKey(id));
    return { ...outcome, files };
  });
  return kept.reverse();
}
