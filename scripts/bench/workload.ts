import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The documents of application.yaml. */
export const PATTERNS = readFileSync(new URL('application.yaml', import.meta.url), 'utf8').split('---\n');
const OBJECTS_PER_FILE = 10;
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

/** Copies of application.yaml's objects under other names, in as many namespaces as it takes. */
export function writeWorkload(folder: string, count: number): string {
  const namespace = PATTERNS.flatMap((pattern) => {
    const copies = MIX[/^kind: (\w+)/m.exec(pattern)?.[1] ?? ''] ?? 0;
    return Array.from({ length: copies }, (_, copy) => pattern.replaceAll('orders', `orders-${copy}`));
  });
  const documents = Array.from({ length: count }, (_, index) =>
    namespace[index % namespace.length]?.replace(
      'namespace: shop',
      `namespace: team-${Math.floor(index / namespace.length)}`,
    ),
  );
  mkdirSync(folder, { recursive: true });
  for (let first = 0; first < count; first += OBJECTS_PER_FILE) {
    writeFileSync(
      join(folder, `${first / OBJECTS_PER_FILE}.yaml`),
      documents.slice(first, first + OBJECTS_PER_FILE).join('---\n'),
    );
  }
  return folder;
}
