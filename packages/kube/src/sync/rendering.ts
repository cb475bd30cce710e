// What a sync does for a chart or a kustomization. The renderers themselves come with the input, if at all.
import type { RenderedInput, RenderTarget, UnrenderedInput } from '@keelguard/core/manifest/file';

export async function renderFor(target: RenderTarget, input: UnrenderedInput): Promise<RenderedInput> {
  const { files, skipped, hidden, blanks, render } = input;
  return render ? render(target) : { files, skipped, hidden, blanks, doubts: [], warnings: [] };
}
