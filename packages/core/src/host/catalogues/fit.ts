// Whether a schema can be that of a kind. People copy a comment with the manifest that they start from.
import { groupOf, type KubeObject, versionOf } from '../../object/identity.js';
import { type JsonObject, listAt, objectAt, stringAt, valueAt } from '../../object/json.js';
import { closest } from '../../object/suggest.js';
import type { KindName } from './location.js';
import type { ReadSchema } from './schema-reader.js';

/** What a schema tells of the type that it is for. */
export type Claim = 'this type' | 'this kind' | 'nothing' | 'another type';

const VERSION = /^v\d+(?:(?:alpha|beta|api)\d*[a-z]*)?$/;
const GROUP = /^[a-z\d.-]+\.[a-z]{2,}$/;
const FILLERS = ['schema', 'strict', 'crd', 'json', 'yaml', 'yml'];
const OF_EVERY_OBJECT = ['apiVersion', 'kind', 'metadata'];

/** Catalogues name a file as in GROUP/kind_version.json and kind-group-version.json. */
export function claimOfName(address: string, { apiVersion, kind }: KindName): Claim {
  const [name = '', folder = ''] = new URL(address).pathname.toLowerCase().split('/').reverse();
  const [group, version, ofKind] = [groupOf(apiVersion), versionOf(apiVersion), kind.toLowerCase()];
  const words = name.split(/[-_.]/).filter((word) => word === ofKind || !FILLERS.includes(word));
  const rest = words.filter((word) => word === ofKind || !(word === version || group.split(/[-.]/).includes(word)));
  const namesKind = [...new Set(rest)].join('') === ofKind;
  if (words.length < 2 || !VERSION.test(words.at(-1) ?? '')) return namesKind ? 'this kind' : 'nothing';
  const isOfOtherGroup = words.length === 2 && GROUP.test(folder) && folder !== group;
  return namesKind && words.at(-1) === version && !isOfOtherGroup ? 'this type' : 'another type';
}

export function claimOfContent({ written }: ReadSchema, { apiVersion, kind }: KindName): Claim {
  const listed = written.flatMap((schema) => listAt(schema, 'x-kubernetes-group-version-kind'));
  const types = listed.map((one) => ['group', 'version', 'kind'].map((key) => stringAt(one, key)).join('/'));
  if (types.length > 0) return types.includes(`${apiVersion}/${kind}`) ? 'this type' : 'another type';
  const allows = (field: string, value: string): boolean | undefined => {
    const choices = written.flatMap((schema) => {
      const inner = objectAt(schema, 'properties', field);
      return inner.const ?? listAt(inner, 'enum');
    });
    return choices.length > 0 ? choices.includes(value) : undefined;
  };
  const [isOfVersion, isOfKind] = [allows('apiVersion', apiVersion), allows('kind', kind)];
  if (isOfVersion === false || isOfKind === false) return 'another type';
  if (!isOfKind) return 'nothing';
  return isOfVersion ? 'this type' : 'this kind';
}

/** Whether it knows half of the fields, at the top and in `spec`, but for their spelling. */
export function resembles({ schema }: ReadSchema, object: KubeObject): boolean {
  const knowsHalf = (fields: string[], holder: JsonObject): boolean => {
    const known = Object.keys(objectAt(holder, 'properties'));
    return 2 * fields.filter((field) => known.includes(field) || closest(field, known)).length >= fields.length;
  };
  const spec = objectAt(schema, 'properties', 'spec');
  const fields = Object.keys(object).filter((field) => !OF_EVERY_OBJECT.includes(field));
  return knowsHalf(fields, schema) && (!spec.properties || knowsHalf(Object.keys(objectAt(object, 'spec')), spec));
}

/** The authors of a chart publish a HelmRelease's schema with their values in it, which the CRD leaves free. */
export function isForOneChart({ schema }: ReadSchema, { kind }: KindName): boolean {
  return (
    kind === 'HelmRelease' && valueAt(schema, 'properties', 'spec', 'properties', 'values', 'properties') !== undefined
  );
}
