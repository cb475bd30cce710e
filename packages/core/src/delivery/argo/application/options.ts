// The options of a source that are misspelt, misplaced or of the wrong type. A render without them would mislead.
import type { InputFinding } from '../../../manifest/read.js';
import { isObject, type Json } from '../../../object/json.js';
import { show, typeName } from '../../../object/show.js';
import { didYouMean } from '../../../object/suggest.js';
import { missingSource } from '../../../rules/gitops.js';
import type { Declared } from '../../declared.js';
import type { Field } from '../spec/field.js';
import { unknownAmong } from '../spec/placeholders.js';

/** One that is `any` is not read, or is judged where it is read. */
type Shape = 'string' | 'boolean' | 'any' | { list: Shape } | { map: Shape } | { fields: Fields };
type Fields = Readonly<Record<string, Shape>>;

const STRINGS: Shape = { list: 'string' };

const OF_TOOL: Readonly<Record<string, Fields>> = {
  helm: {
    apiVersions: STRINGS,
    fileParameters: { list: { fields: { name: 'string', path: 'string' } } },
    ignoreMissingValueFiles: 'boolean',
    kubeVersion: 'string',
    namespace: 'string',
    parameters: { list: { fields: { name: 'string', value: 'string', forceString: 'boolean' } } },
    passCredentials: 'any',
    releaseName: 'string',
    skipCrds: 'boolean',
    skipSchemaValidation: 'boolean',
    skipTests: 'boolean',
    valueFiles: STRINGS,
    values: 'any',
    valuesObject: 'any',
    version: 'any',
  },
  kustomize: {
    apiVersions: STRINGS,
    commonAnnotations: { map: 'string' },
    commonAnnotationsEnvsubst: 'boolean',
    commonLabels: { map: 'string' },
    components: STRINGS,
    forceCommonAnnotations: 'boolean',
    forceCommonLabels: 'boolean',
    ignoreMissingComponents: 'boolean',
    images: STRINGS,
    kubeVersion: 'string',
    labelIncludeTemplates: 'boolean',
    labelWithoutSelector: 'boolean',
    namePrefix: 'string',
    nameSuffix: 'string',
    namespace: 'string',
    patches: { list: { fields: { path: 'string', patch: 'string', target: { map: 'any' }, options: 'any' } } },
    replicas: { list: { fields: { name: 'string', count: 'any' } } },
    version: 'any',
  },
  directory: {
    disableExtensionFilter: 'boolean',
    exclude: 'string',
    include: 'string',
    jsonnet: 'any',
    recurse: 'boolean',
  },
};

const OF_SOURCE: Fields = {
  chart: 'string',
  directory: { fields: OF_TOOL.directory ?? {} },
  helm: { fields: OF_TOOL.helm ?? {} },
  kustomize: { fields: OF_TOOL.kustomize ?? {} },
  name: 'any',
  path: 'string',
  plugin: 'any',
  ref: 'string',
  repoURL: 'string',
  tagPrefix: 'any',
  targetRevision: 'string',
};

export function findOptionFaults(source: Field, deliverer: Declared): InputFinding[] {
  return faultsIn(source, { fields: OF_SOURCE }, deliverer).map((finding, index) => ({
    ...finding,
    isNotRendered: index === 0,
  }));
}

function faultsIn(field: Field, shape: Shape, deliverer: Declared): InputFinding[] {
  if (shape === 'any' || !field.isSet || unknownAmong([field], deliverer)) return [];
  const expected = expectedInPlaceOf(field.value, shape);
  if (expected) return [faultAt(field, `expected ${expected}, but found ${typeName(field.value)}`)];
  if (typeof shape === 'string') return [];
  if ('list' in shape) return field.items().flatMap((item) => faultsIn(item, shape.list, deliverer));
  if ('map' in shape) return field.entries().flatMap(([, member]) => faultsIn(member, shape.map, deliverer));
  return field.entries().flatMap(([key]) => {
    const inner = Object.hasOwn(shape.fields, key) ? shape.fields[key] : undefined;
    if (inner) return faultsIn(field.at(key), inner, deliverer);
    // Any other key may be one of a later release.
    const hint = hintAt(key, shape.fields);
    return hint ? [faultAt(field.at(key), `Argo CD has no option ${show(key)} here${hint}`)] : [];
  });
}

/** Undefined if the value fits. */
function expectedInPlaceOf(value: Json | undefined, shape: Shape): string | undefined {
  if (typeof shape === 'string') return typeof value === shape ? undefined : `a ${shape}`;
  if ('list' in shape) return Array.isArray(value) ? undefined : 'a list';
  return isObject(value) ? undefined : 'a map';
}

function hintAt(key: string, fields: Fields): string {
  const tools =
    fields === OF_SOURCE ? Object.keys(OF_TOOL).filter((tool) => Object.hasOwn(OF_TOOL[tool] ?? {}, key)) : [];
  return tools.length > 0 ? `; it goes under ${tools.join(' or ')}` : didYouMean(key, Object.keys(fields));
}

function faultAt(field: Field, message: string): InputFinding {
  return field.fault(missingSource, message);
}
