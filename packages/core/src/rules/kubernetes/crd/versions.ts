import { codePointName, listed, show } from '../../../object/show.js';
import type { apiextensions } from '../../../release/types.js';
import {
  all,
  type Check,
  each,
  firstOf,
  forbidden,
  isSame,
  letterLabel,
  matching,
  maxItems,
  maxLength,
  oneOf,
  ratcheted,
  required,
  type Site,
  shape,
  syntax,
  uniqueBy,
  when,
  where,
} from '../checks/index.js';
import { pathIn } from './schema/follow-path.js';
import type { Schema } from './schema/nodes.js';
import { versionSchema } from './schema/root.js';
import { isLegacy, storedDefinitionAt } from './schema/stored.js';

type Version = apiextensions.CustomResourceDefinitionVersion;

const column: Check<apiextensions.CustomResourceColumnDefinition> = shape({
  name: required(),
  type: required(oneOf('string', 'integer', 'number', 'boolean', 'date')),
  format: oneOf('int32', 'int64', 'float', 'double', 'byte', 'date', 'date-time', 'password'),
  jsonPath: required(matching(/^\./, 'a JSON path that starts with a dot, such as ".spec.size"')),
});

const scale: Check<apiextensions.CustomResourceSubresourceScale> = shape({
  specReplicasPath: required(matching(/^\.spec\./, 'a path that starts with ".spec."')),
  statusReplicasPath: required(matching(/^\.status\./, 'a path that starts with ".status."')),
  labelSelectorPath: matching(/^(?:$|\.spec\.|\.status\.)/, 'a path that starts with ".spec." or ".status."'),
});

const deprecationWarning: Check<string> = firstOf(
  maxLength(256),
  syntax((text) => {
    const unprintable = /[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u.exec(text)?.[0];
    if (unprintable) return `holds ${codePointName(unprintable)}, but must be one line of printable characters`;
    return text === '' ? 'is empty; remove it to get the standard warning' : undefined;
  }),
);

const hasSchema: Check<Version> = (version, site) => {
  if (version.schema?.openAPIV3Schema) return;
  site
    .at('schema', 'openAPIV3Schema')
    .required(
      'each version needs a schema; to allow any field, use type: object with x-kubernetes-preserve-unknown-fields: true',
    );
};

const SELECTABLE_TYPES = new Set(['string', 'boolean', 'integer']);

const selectableFields: Check<apiextensions.CustomResourceDefinitionVersion> = (version, site) => {
  const root = version.schema?.openAPIV3Schema;
  if (!version.selectableFields || !root) return;
  const check = all<apiextensions.SelectableField[]>(
    each(shape({ jsonPath: required(pathIn(root, { allowsBrackets: false }, unselectable)) })),
    uniqueBy('jsonPath'),
    where(() => !keepsSelectableFields(version, site), maxItems(8)),
  );
  check(version.selectableFields, site.at('selectableFields'));
};

function keepsSelectableFields({ name, selectableFields }: Version, site: Site): boolean {
  const stored = storedDefinitionAt(site)?.spec.versions?.find((version) => version.name === name);
  return site.release.has('allowsKeptSelectableFields') && isSame(selectableFields, stored?.selectableFields);
}

function unselectable(path: string, { type = '' }: Schema): string | undefined {
  if (/^\.metadata(?:\.|$)/.test(path)) return 'is in the metadata, where no field can be made selectable';
  return SELECTABLE_TYPES.has(type) ? undefined : 'must lead to a field of type string, boolean or integer';
}

const version: Check<Version> = shape(
  { name: required(letterLabel), additionalPrinterColumns: each(column), subresources: shape({ scale }) },
  when(
    ({ deprecated }) => deprecated,
    shape({ deprecationWarning }),
    shape({ deprecationWarning: forbidden('unless the version has deprecated: true') }),
  ),
  firstOf(
    ratcheted(hasSchema),
    when(({ served }, site) => served && !isLegacy(site), hasSchema),
  ),
  versionSchema,
  selectableFields,
);

const oneStorageVersion: Check<Version[]> = (items, site) => {
  const stored = items.filter(({ storage }) => storage).map(({ name }) => show(name ?? ''));
  if (stored.length === 1) return;
  const fault = stored.length === 0 ? 'no version has' : `${listed(stored)} have`;
  site.invalid(`${fault} storage: true, but exactly one version must`);
};

export const versions: Check<Version[]> = required(all(each(version), uniqueBy('name'), oneStorageVersion));
