// What a sync does for a chart or a kustomization. The renderers themselves come with the input, if at all.
import { type RenderedInput, stringAt, type UnrenderedInput } from '@keelguard/core/for-kube';
import type { Client } from '../client/client.js';
import type { Discovery } from '../client/discovery.js';
import { attempt, ClusterError } from '../client/errors.js';

export async function renderFor(
  client: Client,
  discovery: Discovery,
  namespace: string,
  input: UnrenderedInput,
): Promise<RenderedInput> {
  const { files, skipped, hidden, blanks, render } = input;
  if (!render) return { files, skipped, hidden, blanks, doubts: [], warnings: [] };
  const response = await attempt(client.send({ method: 'GET', path: '/version' }));
  const version = response instanceof ClusterError ? '' : stringAt(response.body, 'gitVersion');
  return render({ namespace, kubernetesVersion: version || undefined, served: discovery.resources });
}
