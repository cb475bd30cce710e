// What the expression of a mutation has beyond those of other policies.
import { global } from '../../../cel/declarations/overload.js';
import { type CelType, DYN, listOf, objectNamed, STRING } from '../../../cel/declarations/types.js';
import type { Environment } from '../../../cel/static/index.js';

export const OBJECT: CelType = objectNamed('Object');
export const JSON_PATCHES: CelType = listOf(objectNamed('JSONPatch'));

const JSON_PATCH_FIELDS = new Map([
  ['op', STRING],
  ['from', STRING],
  ['path', STRING],
  ['value', DYN],
]);

export const PATCH_TYPES: Pick<Environment, 'functions' | 'initializerOf'> = {
  functions: [global('jsonpatch.escapeKey', 'string_jsonpatch_escapeKey_string', [STRING], STRING)],
  initializerOf(typeName) {
    if (typeName === 'JSONPatch') return (field) => JSON_PATCH_FIELDS.get(field);
    // The server knows no schema here, so any path below Object is a type that has any field.
    return /^Object(\.|$)/.test(typeName) ? () => DYN : undefined;
  },
};
