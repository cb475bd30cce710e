// Edits the objects of one file in its text, and reads the result again before anything may use it.
import { applyEdits, type Edit } from '../../object/edit.js';
import type { FieldPath } from '../../object/field-path.js';
import { canonicalJson, type Json, type JsonObject, listAt } from '../../object/json.js';
import { attemptParse, type Document } from '../document.js';
import { ReadFault } from '../read-fault.js';
import { Source } from '../source.js';
import { type Splice, shifted } from '../splice.js';
import { splitDocuments } from '../split.js';
import { planRewrite } from './rewrite.js';

export interface ObjectEdits {
  /** Where the object is in its document: at the top, or in `items`. */
  path: FieldPath;
  edits: readonly Edit[];
}

export interface DocumentEdits {
  document: Document;
  /** The document's value before the edits. Undefined if it cannot be read. */
  value: Json | undefined;
  objects: readonly ObjectEdits[];
}

export interface EditedSource {
  bytes: Uint8Array;
  /** The edited documents, one for each of the old ones. */
  documents: Document[];
}

/**
 * @param plans one for every document of the source, in order
 * @returns the first document that would not have the planned value, if there is one
 */
export function editSource(source: Source, plans: readonly DocumentEdits[]): EditedSource | { failed: Document } {
  const splices: Splice[] = [];
  for (const { document, objects } of plans) {
    if (objects.length === 0) continue;
    const own = attemptParse(document.text, (text) => planRewrite(text, (value) => editedValue(value, objects)));
    if (own instanceof ReadFault) return { failed: document };
    for (const splice of own) splices.push(shifted(splice, document.start));
  }
  const bytes = source.toBytes(splices);
  const documents = [...splitDocuments(new Source(source.file, bytes))];
  const failed =
    plans.find((plan, index) => !isAsPlanned(documents[index], plan)) ?? (documents[plans.length] && plans.at(-1));
  return failed ? { failed: failed.document } : { bytes, documents };
}

export function editedValue(value: Json | undefined, objects: readonly ObjectEdits[]): JsonObject {
  const items = [...listAt(value, 'items')];
  for (const { path, edits } of objects) {
    const [, index] = path;
    if (typeof index !== 'number') return applyEdits(value as JsonObject, edits);
    items[index] = applyEdits(items[index] as JsonObject, edits);
  }
  return objects.length > 0 ? { ...(value as JsonObject), items } : (value as JsonObject);
}

function isAsPlanned(edited: Document | undefined, { document, value, objects }: DocumentEdits): boolean {
  if (edited?.isJson !== document.isJson) return false;
  if (objects.length === 0) return edited.text === document.text;
  const content = edited.take();
  return !(content instanceof ReadFault) && canonicalJson(content.value) === canonicalJson(editedValue(value, objects));
}
