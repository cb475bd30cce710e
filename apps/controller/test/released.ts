// The files in released/ hold what the servers of 8fcb358 stored on a real API server. They are never to be edited.
// The certificate was issued for a century, so that no test sees it renewed. Its key guards nothing.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';

const pathOf = ({ apiVersion, kind, metadata }) =>
  `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}/namespaces/${metadata.namespace}/${kind.toLowerCase()}${kind.endsWith('ch') ? 'es' : 's'}`;

/** Stores the objects of one file again, with their status and field managers. Gives the last one. */
export async function restore({ api }, file, namespace) {
  let text = readFileSync(new URL(`released/${file}.json`, import.meta.url), 'utf8');
  let stored = null;
  for (const index of JSON.parse(text).keys()) {
    const { status, metadata: recorded, ...rest } = JSON.parse(text)[index];
    const { uid, managedFields, ...metadata } = { ...recorded, namespace: namespace ?? recorded.namespace };
    const collection = pathOf({ ...rest, metadata });
    const path = `${collection}/${metadata.name}`;
    stored = await api.create(collection, { ...rest, metadata });
    // A period keeps its distance from the creation, whose time the server sets.
    const laterMs = Date.parse(stored.metadata.creationTimestamp) - Date.parse(recorded.creationTimestamp);
    if (status?.startedAt) status.startedAt = new Date(Date.parse(status.startedAt) + laterMs).toISOString();
    if (managedFields) stored = await api.patch(path, { metadata: { managedFields } });
    if (status) stored = await api.patch(`${path}/status`, { status });
    expect(stored, 'no field is pruned').toMatchObject({ ...rest, ...(status && { status }) });
    // The server gives each object a new uid, to which later ones refer.
    text = text.replaceAll(uid, stored.metadata.uid);
  }
  return stored;
}
