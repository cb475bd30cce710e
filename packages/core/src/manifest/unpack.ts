// From a document's value to the objects that kubectl would send.
import { type FieldPath, WHOLE } from '../object/field-path.js';
import { type Finding, invalid, required, typeInvalid } from '../object/finding.js';
import { isKubeObject, type KubeObject } from '../object/identity.js';
import { isAbsent, isObject, type Json, type JsonObject, listAt } from '../object/json.js';
import { typeName } from '../object/show.js';
import { closest } from '../object/suggest.js';

export interface UnpackedObject {
  /** Where it is in the document: at the top, or in `items`. */
  path: FieldPath;
  /** Undefined if it is no object, and then `problems` says why. */
  object?: KubeObject;
  problems: Finding[];
}

export function unpack(value: Json): UnpackedObject[] {
  const top = toItem(value, WHOLE);
  const list = top.object;
  if (!list || !isList(list)) return [top];
  if (list.items === undefined) return [{ path: [], problems: [required(['items'], 'a List needs "items"')] }];
  if (list.items !== null && !Array.isArray(list.items)) {
    return [
      { path: [], problems: [typeInvalid(['items'], `expected a list of objects, but found ${typeName(list.items)}`)] },
    ];
  }
  return listAt(list, 'items').map((member, index) => {
    const item = toItem(withListType(member, list), ['items', index]);
    if (!item.object || !Array.isArray(item.object.items)) return item;
    return {
      path: item.path,
      problems: [invalid(['items'], 'kubectl reads no list inside a list; move these items up')],
    };
  });
}

/** kubectl takes anything with items for a list, whatever its kind. */
function isList({ kind, items }: KubeObject): boolean {
  return kind === 'List' || (kind.endsWith('List') ? items !== undefined : Array.isArray(items) && items.length > 0);
}

/** The server leaves the type out of the members of a PodList and its like. */
function withListType(member: Json, { apiVersion, kind }: KubeObject): Json {
  if (!isObject(member) || member.kind || member.apiVersion || kind === 'List') return member;
  return { ...member, apiVersion, kind: kind.replace(/List$/, '') };
}

function toItem(value: Json, path: FieldPath): UnpackedObject {
  if (!isObject(value)) {
    const advice = Array.isArray(value) ? '; put several objects in documents of their own, or in a List' : '';
    return {
      path,
      problems: [typeInvalid([], `expected an object with apiVersion and kind, but found ${typeName(value)}${advice}`)],
    };
  }
  if (isKubeObject(value)) return { path, object: value, problems: [] };
  return { path, problems: ['apiVersion', 'kind'].flatMap((field) => typeFieldProblems(value, field)) };
}

function typeFieldProblems(value: JsonObject, field: string): Finding[] {
  const found = value[field];
  if (typeof found === 'string' && found !== '') return [];
  if (!isAbsent(found) && found !== '')
    return [typeInvalid([field], `expected a string, but found ${typeName(found)}`)];
  const slip = found === undefined ? closest(field, Object.keys(value)) : undefined;
  return [
    required([field], `every manifest needs "${field}"${slip ? `; is ${JSON.stringify(slip)} a slip for it?` : ''}`),
  ];
}
