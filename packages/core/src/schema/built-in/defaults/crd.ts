import type { apiextensions } from '../../../release/types.js';
import { type Defaulter, type Defaults, dropUnless, fill } from './defaulter.js';

const names: Defaulter<apiextensions.CustomResourceDefinitionNames> = (value) => {
  if (!value.kind) return;
  value.singular ??= value.kind.toLowerCase();
  value.listKind ??= `${value.kind}List`;
};

/** The status of a new object is left as written, since it may be the live one that a later update starts from. */
const storedVersions: Defaulter<apiextensions.CustomResourceDefinition> = (definition, { old }) => {
  if (old?.status) definition.status = { ...(old as apiextensions.CustomResourceDefinition).status };
  const storage = definition.spec.versions?.find((version) => version.storage)?.name;
  const stored = definition.status.storedVersions ?? [];
  if (storage && !stored.includes(storage)) definition.status.storedVersions = [...stored, storage];
};

export const CRD_DEFAULTS: Defaults = {
  'apiextensions.v1.CustomResourceDefinition': storedVersions,
  'apiextensions.v1.CustomResourceDefinitionSpec': (spec, context) => {
    names(spec.names, context);
    spec.conversion ??= { strategy: 'None' };
  },
  'apiextensions.v1.CustomResourceDefinitionVersion': dropUnless('CustomResourceFieldSelectors', 'selectableFields'),
  'apiextensions.v1.ServiceReference': fill({ port: 443 }),
  'apiextensions.v1.ValidationRule': dropUnless('CRDValidationRatcheting', 'optionalOldSelf'),
};
