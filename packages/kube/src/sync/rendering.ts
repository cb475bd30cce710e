// What a sync makes of a chart or a kustomization. What a render lacks would be deleted, so every doubt refuses it.
import { blankPartsOf } from '@keelguard/core/host/render/blank-parts';
import { RenderFailure } from '@keelguard/core/host/render/failure';
import type { InputLayout } from '@keelguard/core/host/render/layout';
import type { Renderer } from '@keelguard/core/host/render/renderer';
import { markerFileOf, type RenderRoot, type RenderTarget, renderedFile } from '@keelguard/core/host/render/request';
import { hasContent } from '@keelguard/core/manifest/blank';
import type { InputFiles, ManifestFile } from '@keelguard/core/manifest/file';
import { hasApiVersionLine } from '@keelguard/core/manifest/recognize';
import { PathPatterns } from '@keelguard/core/object/path-patterns';
import { listed } from '@keelguard/core/object/show';
import { UserError } from '@keelguard/core/object/user-error';
import { doubtsAboutChart, nextSecond } from './chart-doubts.js';

interface Renderable {
  /** Its files take the place of the input's. */
  layout: InputLayout;
  /** The charts and kustomizations that ignorePaths covers. */
  hiddenRoots: readonly RenderRoot[];
  ignorePaths: readonly string[];
  renderer: Renderer;
}

export interface UnrenderedInput extends InputFiles {
  /** Without it nothing is rendered, and a chart or a kustomization refuses the sync. */
  renderable?: Renderable;
}

export interface RenderedInput extends Required<Omit<InputFiles, 'brokenLinks'>> {
  /** Each reason not to sync it. */
  doubts: string[];
  warnings: string[];
}

/** Its version is undefined if the cluster does not tell it. */
type SyncTarget = RenderTarget & { namespace: string };

/** @throws UserError if a renderer is missing, or an option of it is bad */
export async function renderFor(target: SyncTarget, input: UnrenderedInput): Promise<RenderedInput> {
  const { skipped, hidden, blanks = [], brokenLinks = [], renderable } = input;
  // A mere mention does not take a manifest away, and neither does its name.
  const plain = renderable?.layout.files.filter(({ isStray }) => !isStray).map(({ file }) => file) ?? input.files;
  // A broken link may have led to a folder of manifests.
  const files = [...plain, ...brokenLinks];
  if (!renderable) return { files, skipped, hidden, blanks, doubts: [], warnings: [] };

  const { layout } = renderable;
  const unrendered = { files, skipped, hidden, blanks, warnings: describeStrays(layout) };
  const doubts = doubtsAboutRoots(layout, target);
  if (doubts.length > 0) return { ...unrendered, doubts };
  const rendered = await renderRoot(renderable, target);
  return {
    ...unrendered,
    files: [...files, ...rendered.files],
    hidden: [...hidden, ...rendered.hidden, ...(await renderHidden(renderable, target))],
    blanks: [...blanks, ...rendered.blanks],
    doubts: rendered.doubts,
  };
}

function doubtsAboutRoots({ roots, fragments }: InputLayout, { kubernetesVersion }: SyncTarget): string[] {
  const [root] = roots;
  if (!root)
    return fragments.map(
      (fragment) =>
        `${markerFileOf(fragment)}: ${fragment.kind === 'chart' ? 'a library chart' : 'a Component'} cannot be synced by itself`,
    );
  if (roots.length > 1)
    return [
      `a sync renders one chart or kustomization, but found ${listed(roots.map(markerFileOf))}; name the one to sync`,
    ];
  return root.kind === 'chart' && !kubernetesVersion
    ? [`${markerFileOf(root)}: the chart is rendered for the cluster's version, which cannot be read`]
    : [];
}

function describeStrays({ files }: InputLayout): string[] {
  const names = files
    .filter(({ file, isStray }) => isStray && hasApiVersionLine(file.source.text))
    .map(({ file }) => file.source.file);
  return names.length > 0 ? [`left out what the chart or kustomization does not use: ${listed(names, 'and', 5)}`] : [];
}

/** The layout has one root at most. */
async function renderRoot(
  { layout, ignorePaths, renderer }: Renderable,
  target: SyncTarget,
): Promise<Omit<RenderedInput, 'skipped' | 'warnings'>> {
  const requests = renderer.requestsFor(layout.roots, target.namespace);
  const [first] = await renderer.render(requests, target);
  if (!first) return { files: [], hidden: [], blanks: [], doubts: [] };
  const { request } = first;
  const ignored = new PathPatterns(ignorePaths);
  const isShown = ({ path, problem }: ManifestFile): boolean => problem !== undefined || !ignored.covers(path);
  const files = first.files.filter(isShown);
  const [second] = request.kind === 'chart' ? await nextSecond().then(() => renderer.render(requests, target)) : [];
  const isEmpty = files.every(({ source, problem }) => !problem && !hasContent(source.text));
  const blanks = [...blankPartsOf(request, renderer.context), ...(first.blanks ?? [])];
  return {
    // A render with no objects is like a pipe with none: it needs --allow-empty.
    files: isEmpty ? [{ ...renderedFile(request), mustHaveDocument: true }] : files,
    hidden: first.files.filter((file) => !isShown(file)),
    blanks: blanks.map((blank) => ({ ...blank, isHidden: ignored.covers(blank.path) })),
    doubts: second ? doubtsAboutChart({ ...first, files }, second.files.filter(isShown)) : [],
  };
}

/** Their objects are kept, and only a render tells their names. If one fails, any object may be among them. */
async function renderHidden({ hiddenRoots, renderer }: Renderable, target: SyncTarget): Promise<ManifestFile[]> {
  try {
    const renders = await renderer.render(renderer.requestsFor(hiddenRoots, target.namespace), target);
    return renders.flatMap(({ files }) => files);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return hiddenRoots.map((root) => ({ ...renderedFile(root), problem: new RenderFailure(error.message).finding }));
  }
}
