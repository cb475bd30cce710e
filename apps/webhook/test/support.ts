import { fileURLToPath } from 'node:url';
import { Installation, override, overridesPath, reviewOf } from '@keelguard/testkit/webhook';
import { onTestFinished } from 'vitest';

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const CONFIGURATIONS = '/apis/admissionregistration.k8s.io/v1';

let count = 0;

export const requiring = (kinds, selector = 'team') =>
  `labels:\n  require:\n    - { match: { kinds: [${kinds}] }, selector: "${selector}" }\n`;

/** Removed when the current test ends. */
export async function scratchInstallation(plane, config = '', flags = [], files = {}) {
  const installation = await Installation.create(plane, config, flags, files);
  onTestFinished(() => installation.remove());
  return installation;
}

export const webhookOf = async (plane, type = 'validating') =>
  (await plane.api.get(`${CONFIGURATIONS}/${type}webhookconfigurations/keelguard`)).webhooks[0];

export const resourcesOf = async (plane, type = 'validating') =>
  ((await webhookOf(plane, type)).rules ?? []).flatMap(({ resources }) => resources);

export const leasesOf = async (plane) =>
  (await plane.api.get('/apis/coordination.k8s.io/v1/namespaces/keelguard-system/leases')).items;

/** What the webhook answers to a review that no API server sent, so the object is never stored. */
export const admit = async (replica, object, request = {}) =>
  JSON.parse((await replica.post('/validate', reviewOf(object, request))).body).response;

/** A namespace of one test's own, and writes to it through the API server. */
export async function site(plane) {
  const namespace = `site-${++count}`;
  await plane.api.create('/api/v1/namespaces', { metadata: { name: namespace, labels: { team: 'shop' } } });
  const send = async (method, path, content) => {
    const { status, body } = await plane.api.request(method, path, content);
    return { ...JSON.parse(body), code: status };
  };
  const overrides = overridesPath(namespace);
  const configMaps = `/api/v1/namespaces/${namespace}/configmaps`;
  return {
    namespace,
    send,
    overrides,
    configMaps,
    override: (name, targets) => override(namespace, name, targets),
    create: (name, targets, query = '') => send('POST', overrides + query, override(namespace, name, targets)),
    retarget: (name, targets) => send('PATCH', `${overrides}/${name}`, { spec: override('', '', targets).spec }),
    remove: (name) => send('DELETE', `${overrides}/${name}`),
    names: async () => (await plane.api.get(overrides)).items.map(({ metadata }) => metadata.name),
    /** The status of a dry-run create of a ConfigMap with these labels. */
    tryLabels: async (labels) =>
      (await send('POST', `${configMaps}?dryRun=All`, { metadata: { generateName: 'try-', labels } })).code,
    kubectl: (args, manifest) => plane.kubectl(['-n', namespace, ...args.split(' ')], JSON.stringify(manifest)),
  };
}

/** Keeps sending until it is stopped, and then gives every status that came back. */
export function keepSending(send, senders = 2) {
  const statuses = [];
  let isStopped = false;
  const running = Array.from({ length: senders }, async () => {
    while (!isStopped) {
      statuses.push(await send());
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  });
  onTestFinished(() => {
    isStopped = true;
  });
  return async () => {
    isStopped = true;
    await Promise.all(running);
    return [...new Set(statuses)].sort();
  };
}
