// What a sync does for a chart or a kustomization. The renderers themselves come with the input, if at all.
import { type RenderedInput, readDeclarations, Source, stringAt, type UnrenderedInput } from '@keelguard/core/for-kube';
import type { Client } from '../client/client.js';
import { attempt, ClusterError } from '../client/errors.js';

/** No file has this in its name. */
const RENDERED = '\0';
const PLACE_IN_RENDERED = new RegExp(`${RENDERED}(?::\\d+)*`, 'g');

export async function renderFor(client: Client, namespace: string, input: UnrenderedInput): Promise<RenderedInput> {
  const { files, skipped, hidden, render } = input;
  if (!render) return { files, skipped, hidden, doubts: [], warnings: [] };
  const response = await attempt(client.send({ method: 'GET', path: '/version' }));
  const version = response instanceof ClusterError ? '' : stringAt(response.body, 'gitVersion');
  return render({ namespace, kubernetesVersion: version || undefined });
}

/** A rendered text is not taken for the kustomization that it is named after, and its places have no line. */
export const readRenderedDeclarations: typeof readDeclarations = (request) => {
  const files = request.files.map((file) =>
    file.source.isRendered ? { ...file, source: new Source(file.source.file + RENDERED, file.source.text) } : file,
  );
  const { objects, doubts, emptyPipes, passedOver, ...rest } = readDeclarations({ ...request, files });
  const withoutLines = (text: string): string => text.replace(PLACE_IN_RENDERED, '');
  return {
    ...rest,
    objects: objects.map((declared) => ({ ...declared, place: withoutLines(declared.place) })),
    doubts: doubts.map(withoutLines),
    emptyPipes: emptyPipes.map(withoutLines),
    passedOver: passedOver.map(withoutLines),
  };
};
