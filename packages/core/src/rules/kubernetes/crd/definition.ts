import { show } from '../../../object/show.js';
import type { apiextensions } from '../../../release/types.js';
import {
  about,
  all,
  type Check,
  immutable,
  immutableBecause,
  onCreate,
  oneOf,
  onUpdate,
  required,
  shape,
  where,
} from '../checks/index.js';
import { subjects } from '../subjects.js';
import { conversion } from './conversion.js';
import { approval, generateName, group, names } from './names.js';
import { nodesOf } from './schema/nodes.js';
import { type Definition, isEstablished, isLegacy } from './schema/stored.js';
import { versions } from './versions.js';

type Spec = apiextensions.CustomResourceDefinitionSpec;

const fixedOnceEstablished: Check<unknown> = where(isEstablished, immutableBecause('once the CRD is established'));

const pruning: Check<Spec> = (spec, site) => {
  if (!spec.preserveUnknownFields) return;
  const here = site.at('preserveUnknownFields');
  if (!isLegacy(site)) {
    here.invalid('this can no longer be true; set x-kubernetes-preserve-unknown-fields in the schema instead');
    return;
  }
  const schemas = spec.versions?.flatMap((version) => version.schema?.openAPIV3Schema ?? []) ?? [];
  if (schemas.some((root) => nodesOf(root, site).some(({ schema }) => schema.default !== undefined)))
    here.invalid('a schema with defaults needs this to be false');
  if (spec.conversion?.strategy === 'Webhook')
    site.at('conversion', 'strategy').invalid('a conversion webhook needs preserveUnknownFields to be false');
};

const storedVersionsRemain: Check<Definition> = ({ spec }, site, old) => {
  if (!spec.versions?.length) return;
  const defined = new Set(spec.versions.map(({ name }) => name));
  for (const [index, name] of (old?.status.storedVersions ?? []).entries()) {
    if (defined.has(name)) continue;
    site
      .at('status', 'storedVersions', index)
      .invalid(
        `objects may still be stored as ${show(name)}, so spec.versions must keep it; migrate them and take it out of status.storedVersions first`,
      );
  }
};

const spec: Check<Spec> = shape(
  {
    group: all(required(group), immutable),
    names: all(names, shape({ plural: immutable, kind: fixedOnceEstablished })),
    scope: all(required(oneOf('Namespaced', 'Cluster')), fixedOnceEstablished),
    versions,
    conversion,
  },
  pruning,
);

export const definition: Check<Definition> = about(
  subjects.crd,
  shape({ spec }, approval, onCreate(generateName), onUpdate(storedVersionsRemain)),
);
