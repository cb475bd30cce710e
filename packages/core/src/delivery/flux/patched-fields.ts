// What a Kustomization's patches would set, read from their text alone, for when the files that they apply to are not known.
import { documentsIn } from '../../manifest/embedded.js';
import { Written } from '../../manifest/written.js';
import { type FieldPath, stepOf, valueIn } from '../../object/field-path.js';
import { type Json, listAt, stringAt } from '../../object/json.js';

/** Also through the patches that it gives to other Kustomizations. */
export function patchesField(kustomization: Json, kind: string, field: FieldPath): boolean {
  return listAt(kustomization, 'spec', 'patches').some((entry) =>
    (documentsIn(new Written(stringAt(entry, 'patch'), () => undefined)) ?? []).some(({ value = null }) => {
      const target = stringAt(entry, 'target', 'kind') || stringAt(value, 'kind') || kind;
      return (target === kind && sets(value, field)) || patchesField(value, kind, field);
    }),
  );
}

function sets(patch: Json, field: FieldPath): boolean {
  if (!Array.isArray(patch)) return valueIn(field, patch) !== undefined;
  const steps = field.map((segment) => `/${stepOf(segment)}`);
  return patch.some(
    (operation) => stringAt(operation, 'op') === 'add' && stringAt(operation, 'path') === steps.join(''),
  );
}
