// The parts from which Keelguard's own CRDs are made.
import { CRD_KIND, type KubeObject } from '../../object/identity.js';
import type { JsonObject } from '../../object/json.js';

const GROUP = 'keelguard.dev';
const VERSION = 'v1alpha1';

export interface OwnKind {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: true;
  crd: KubeObject;
}

export interface Column {
  name: string;
  jsonPath: string;
  type?: string;
  /** Above 0, only `-o wide` shows it. */
  priority?: number;
}

export const text = (description: string): JsonObject => ({ type: 'string', description });
export const count = (description: string): JsonObject => ({ type: 'integer', minimum: 0, description });
export const flag = (description: string): JsonObject => ({ type: 'boolean', description });
export const time = (description: string): JsonObject => ({ ...text(description), format: 'date-time' });

export function record(description: string, properties: JsonObject, required?: string[]): JsonObject {
  return { type: 'object', description, ...(required && { required }), properties };
}

export function objectName(description: string): JsonObject {
  const part = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
  return { ...text(description), maxLength: 253, pattern: `^${part}(\\.${part})*$` };
}

export function duration(description: string, byDefault: string): JsonObject {
  const pattern = '^(0|([0-9]{1,9}(\\.[0-9]+)?(ms|s|m|h))+)$';
  return { ...text(`${description} Such as 30s, 15m or 1h30m.`), maxLength: 64, pattern, default: byDefault };
}

export function conditions(description: string): JsonObject {
  const condition = {
    type: text('What the condition is about.'),
    status: { ...text('Whether it holds.'), enum: ['True', 'False', 'Unknown'] },
    reason: text('Why, in one word.'),
    message: text('Why, for a reader.'),
    lastTransitionTime: time('When its status last changed.'),
    observedGeneration: count('The generation of the spec that it is for.'),
  };
  return {
    type: 'array',
    description,
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['type'],
    items: record('A condition.', condition, ['type', 'status']),
  };
}

export function defineKind(definition: {
  kind: string;
  plural: string;
  description: string;
  columns: Column[];
  spec: JsonObject;
  status: JsonObject;
}): OwnKind {
  const { kind, plural, description, columns, spec, status } = definition;
  const properties = {
    apiVersion: { type: 'string' },
    kind: { type: 'string' },
    metadata: { type: 'object' },
    spec,
    status: record('What the controller found.', {
      observedGeneration: count('The generation of the spec that this is for.'),
      ...status,
    }),
  };
  const version = {
    name: VERSION,
    served: true,
    storage: true,
    subresources: { status: {} },
    additionalPrinterColumns: [...columns, { name: 'Age', jsonPath: '.metadata.creationTimestamp', type: 'date' }].map(
      (column) => ({ type: 'string', ...column }),
    ),
    schema: { openAPIV3Schema: record(description, properties, ['spec']) },
  };
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: CRD_KIND,
    metadata: { name: `${plural}.${GROUP}` },
    spec: {
      group: GROUP,
      scope: 'Namespaced',
      names: { kind, listKind: `${kind}List`, plural, singular: kind.toLowerCase(), categories: ['keelguard'] },
      versions: [version],
    },
  };
  return { apiVersion: `${GROUP}/${VERSION}`, kind, plural, namespaced: true, crd };
}

export const list = (description: string, items: JsonObject): JsonObject => ({ type: 'array', description, items });
