// The parts that the trials build their input from.
export const MIB = 2 ** 20;

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const mapOf = (count: number, entry: (index: number) => [string, unknown]): object =>
  Object.fromEntries(times(count, entry));

/** A document for each object. */
export const streamOf = (...objects: object[]): string =>
  objects.map((object) => JSON.stringify(object, null, 1)).join('\n---\n');

export const objectOf = (apiVersion: string, kind: string, rest: object, metadata: object = {}): object => ({
  apiVersion,
  kind,
  metadata: { name: 'one', ...metadata },
  ...rest,
});

export const podOf = (container: object, spec: object = {}, metadata: object = {}): object =>
  objectOf('v1', 'Pod', { spec: { containers: [{ name: 'web', image: 'web', ...container }], ...spec } }, metadata);

export const widgetOf = (spec: unknown): object => objectOf('example.com/v1', 'Widget', { spec });

export const widgetText = (spec: string): string =>
  `apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: one\nspec:${spec}\n`;

export function widgetCrd(spec: object, versionCount = 1): object {
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  const definition = {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Widget', plural: 'widgets' },
    versions: times(versionCount, (index) => ({ name: `v${index + 1}`, served: true, storage: index === 0, schema })),
  };
  return objectOf(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    { spec: definition },
    { name: 'widgets.example.com' },
  );
}

export const ruled = (schema: object, ...rules: string[]): object => ({
  ...schema,
  'x-kubernetes-validations': rules.map((rule) => ({ rule })),
});

export const NUMBERS = { type: 'array', items: { type: 'integer' } };
