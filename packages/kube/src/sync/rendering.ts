// What a sync does for a chart or a kustomization. The renderers themselves come with the input, if at all.
import type { RenderedInput, UnrenderedInput } from '@keelguard/core/manifest/file';
import { stringAt } from '@keelguard/core/object/json';
import type { Client } from '../client/client.js';
import type { Discovery } from '../client/discovery.js';
import { fetchVersion } from '../live/version.js';

export async function renderFor(
  client: Client,
  discovery: Discovery,
  namespace: string,
  input: UnrenderedInput,
): Promise<RenderedInput> {
  const { files, skipped, hidden, blanks, render } = input;
  if (!render) return { files, skipped, hidden, blanks, doubts: [], warnings: [] };
  const version = stringAt(await fetchVersion(client), 'gitVersion');
  return render({ namespace, kubernetesVersion: version || undefined, served: discovery.apis });
}
