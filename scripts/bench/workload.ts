import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { renderStream } from '../../packages/core/src/manifest/stream.js';
import { type JsonObject, objectAt } from '../../packages/core/src/object/json.js';
import { distinctBy } from '../../packages/core/src/object/maps.js';

/** The documents of application.yaml. */
export const PATTERNS = readFileSync(new URL('application.yaml', import.meta.url), 'utf8').split('---\n');
const OBJECTS_PER_FILE = 10;
const NAMESPACE_LINE = /^ {2}namespace: [\w-]+/m;
/** How many of each kind a namespace has: the proportions of a sample of public repositories. */
const MIX: Readonly<Record<string, number>> = {
  Deployment: 17,
  Service: 17,
  ServiceAccount: 17,
  NetworkPolicy: 17,
  PersistentVolumeClaim: 16,
  Role: 16,
  RoleBinding: 16,
  Job: 13,
  ConfigMap: 12,
  Pod: 10,
  Ingress: 9,
  StatefulSet: 5,
  DaemonSet: 4,
  CronJob: 3,
  PodDisruptionBudget: 3,
};

const kindOf = (document: string): string => /^kind: (\w+)/m.exec(document)?.[1] ?? '';

/** Copies of application.yaml's objects under other names, in as many namespaces as it takes. */
export function workload(count: number): string[] {
  const namespace = PATTERNS.flatMap((pattern) => {
    const copies = MIX[kindOf(pattern)] ?? 0;
    return Array.from({ length: copies }, (_, copy) => pattern.replaceAll('orders', `orders-${copy}`));
  });
  return Array.from({ length: count }, (_, index) =>
    (namespace[index % namespace.length] as string).replace(
      'namespace: shop',
      `namespace: team-${Math.floor(index / namespace.length)}`,
    ),
  );
}

/** The documents of a folder of YAML files. Each must be an object that names its namespace. */
export function readWorkload(folder: string): string[] {
  const files = readdirSync(folder).sort(new Intl.Collator('en', { numeric: true }).compare);
  return files.flatMap((file) => readFileSync(join(folder, file), 'utf8').split(/^---\n/m));
}

export function repeatedInOtherNamespaces(documents: string[], times: number): string[] {
  return Array.from({ length: times }, (_, copy) =>
    documents.map((document) => document.replace(NAMESPACE_LINE, `$&-${copy}`)),
  ).flat();
}

export function firstOfEachKind(documents: string[]): string[] {
  return distinctBy(documents, kindOf);
}

export function withMisspeltField(document: string): string {
  return document.replace(NAMESPACE_LINE, '$&\n  anotations: {}');
}

/** The valid ones of a file of verdicts, again and again under other names. */
export function customResources(verdicts: string, count: number): string[] {
  const cases = readFileSync(verdicts, 'utf8')
    .trim()
    .split('\n')
    .map((line): { valid: boolean; object: JsonObject } => JSON.parse(line));
  // Fleet's overrides have rules besides their CRD's, and their copies would claim one resource.
  const isOverride = (object: JsonObject): boolean => String(object.kind).endsWith('ResourceOverride');
  const valid = cases.filter(({ valid, object }) => valid && !isOverride(object)).map(({ object }) => object);
  return Array.from({ length: count }, (_, index) => {
    const object = valid[index % valid.length] as JsonObject;
    return renderStream([{ ...object, metadata: { ...objectAt(object, 'metadata'), name: `resource-${index}` } }]);
  });
}

export function writeWorkload(folder: string, documents: string[]): string {
  mkdirSync(folder, { recursive: true });
  for (let first = 0; first < documents.length; first += OBJECTS_PER_FILE) {
    writeFileSync(
      join(folder, `${first / OBJECTS_PER_FILE}.yaml`),
      documents.slice(first, first + OBJECTS_PER_FILE).join('---\n'),
    );
  }
  return folder;
}
