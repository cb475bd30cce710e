// CRDs for the verdicts on CRDs themselves.
export const ROOT = 'spec.versions[0].schema.openAPIV3Schema';
export const FIELD = `${ROOT}.properties[spec]`;

export const version = (fields = {}) => ({
  name: 'v1',
  served: true,
  storage: true,
  schema: { openAPIV3Schema: { type: 'object' } },
  ...fields,
});

export function definition({ names, ...fields } = {}, metadata = {}) {
  const spec = {
    group: 'definitions.example.com',
    scope: 'Namespaced',
    names: { plural: 'gadgets', kind: 'Gadget', ...names },
    versions: [version()],
    ...fields,
  };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${spec.names.plural}.${spec.group}`, ...metadata },
    spec,
  };
}

export const withVersion = (fields) => definition({ versions: [version(fields)] });

export const withRoot = (root, fields) => withVersion({ schema: { openAPIV3Schema: root }, ...fields });

export const object = (properties, fields) => ({ type: 'object', properties, ...fields });

export const list = (items, fields) => ({ type: 'array', items, ...fields });

export const withField = (spec) => withRoot(object({ spec }));

/** Groups of refused values by their path below `prefix`. */
export const below = (prefix, groups) =>
  Object.fromEntries(Object.entries(groups).map(([path, values]) => [`crd ${prefix}${path && `.${path}`}`, values]));
