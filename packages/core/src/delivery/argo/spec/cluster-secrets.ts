// The clusters that Argo CD knows, by the Secrets that register them.
import { isEncryptedDocument, withStandIns } from '../../../manifest/sops.js';
import { stringAt } from '../../../object/json.js';
import { withoutCredentials } from '../../addresses.js';
import type { Declared } from '../../declared.js';
import type { Lookups } from '../../tool.js';

export const LOCAL_CLUSTER = { name: 'in-cluster', server: 'https://kubernetes.default.svc' } as const;

const LOCAL_SERVER = /^https:\/\/kubernetes\.default(?:\.svc(?:\.cluster\.local)?)?(?::443)?\/*$/;

export interface RegisteredCluster {
  secret: Declared;
  name: string;
  server: string;
  project: string;
}

/** Those whose name and server can be read. */
export function registeredClusters(lookups: Lookups): RegisteredCluster[] {
  return lookups.list({ group: '', kind: 'Secret' }).flatMap((secret) => {
    const { object } = secret;
    if (stringAt(object, 'metadata', 'labels', 'argocd.argoproj.io/secret-type') !== 'cluster') return [];
    const encrypted = isEncryptedDocument(object) ? withStandIns(object).encrypted : [];
    if (encrypted.some(([top, key]) => top === 'metadata' || key === 'name' || key === 'server')) return [];
    const read = (key: string): string =>
      stringAt(object, 'stringData', key) || Buffer.from(stringAt(object, 'data', key), 'base64').toString();
    const project = encrypted.some(([, key]) => key === 'project') ? '' : read('project');
    const cluster = { secret, name: read('name'), server: withoutCredentials(read('server')), project };
    return cluster.server ? [cluster] : [];
  });
}

export function isLocal(server: string): boolean {
  return LOCAL_SERVER.test(server);
}
