// From paths to the files of a check: what Flux and Argo CD deliver, what is rendered by itself, and the rest as it is.
import { join } from 'node:path';
import { Delivered, type DeliveryOptions } from '@keelguard/core/host/delivery/deliver';
import { repositoriesWithDeliverers, streamsWithDeliverers } from '@keelguard/core/host/delivery/search';
import { type FindOptions, type FoundFiles, findFiles } from '@keelguard/core/host/find-files';
import { InputLayout, type LayoutOptions } from '@keelguard/core/host/render/layout';
import type { Renderer } from '@keelguard/core/host/render/renderer';
import { markerFileOf, type Rendered, type RenderRoot, type RenderTarget } from '@keelguard/core/host/render/request';
import { isFor, type ManifestFile, type Skipped } from '@keelguard/core/manifest/file';
import { PathPatterns, SetPatterns } from '@keelguard/core/object/path-patterns';

interface LoadOptions extends FindOptions, LayoutOptions {
  renderer: Renderer;
  namespace: string | undefined;
  targets: readonly RenderTarget[];
  /** May hold CRDs, whose APIs a chart sees. */
  background?: readonly ManifestFile[];
}

interface CheckedOptions extends LoadOptions, Omit<DeliveryOptions, 'background'> {
  /** The user says how to render the charts, so they are rendered that way too if something delivers them. */
  rendersCharts: boolean;
}

export type LoadChecked = (
  paths: readonly string[],
  options: CheckedOptions,
) => Promise<{ files: ManifestFile[]; skipped: Skipped[] }>;

export const FOR_RENDERING = { inCharts: 'rest', findsPackagedCharts: true } as const;

/** What is checked. */
export const loadChecked: LoadChecked = async (paths, options) => {
  const found = await findFiles(paths, { ...FOR_RENDERING, ...options });
  const tops = repositoriesWithDeliverers(found, { looksAround: !options.rendersCharts });
  const hasDeliverers = tops.length + streamsWithDeliverers(found).length > 0;
  const delivered = hasDeliverers ? await Delivered.from(tops, found, { background: [], ...options }) : undefined;
  return loadFound(found, options, delivered);
};

/** Each render is a set of its own, unless the config says which of them share a cluster. */
export async function loadFound(
  found: FoundFiles,
  options: CheckedOptions,
  delivered?: Delivered,
): ReturnType<LoadChecked> {
  const { files, skipped, renders } = await load(found, { ...options, seeksOwners: true }, delivered);
  const ignored = new PathPatterns(options.ignorePaths ?? []);
  const sets = new SetPatterns(options.sets ?? []);
  for (const { request, files: rendered } of renders) {
    const hidden = new Set(rendered.filter(({ path }) => ignored.covers(path)).map(({ source }) => source.file));
    for (const file of hidden) skipped.push({ file, reason: 'ignored path' });
    const isEmptyFor = ({ kubernetesVersion = '' }: RenderTarget): boolean =>
      !rendered.some((file) => isFor(kubernetesVersion, file));
    if (options.targets.some(isEmptyFor)) skipped.push({ file: markerFileOf(request), reason: 'empty render' });
    const set = sets.matchOf(request.folder.path) ?? (request.folder.path || '.');
    for (const file of rendered)
      if (!hidden.has(file.source.file))
        files.push({ ...(delivered?.asUndelivered(file, request.folder.real) ?? file), set });
  }
  return delivered
    ? { files: delivered.before(files), skipped: [...skipped, ...delivered.skipped] }
    : { files, skipped };
}

/** What is checked against. It belongs to no render's set, so that every render sees it. */
export async function loadBackground(
  paths: readonly string[],
  options: LoadOptions,
): Promise<ManifestFile[] | undefined> {
  if (paths.length === 0) return undefined;
  const found = await findFiles(paths, { ...FOR_RENDERING, ...options });
  const { files, renders } = await load(found, options);
  const ofSubcharts = await options.renderer.subchartCrdsOf(found.crdCharts);
  return [...files, ...ofSubcharts, ...renders.flatMap((render) => render.files)];
}

/** A check would rather pass over a doubtful file or folder than raise a false alarm. */
async function load(
  found: FoundFiles,
  options: LoadOptions & Partial<Pick<CheckedOptions, 'rendersCharts'>>,
  delivered?: Delivered,
): Promise<{ files: ManifestFile[]; skipped: Skipped[]; renders: Rendered[] }> {
  const { renderer, namespace, targets, background = [], rendersCharts } = options;
  const layout = new InputLayout(found, options);
  const { skipped } = found;
  const files: ManifestFile[] = [];
  for (const { file, isMentioned, resembles } of layout.files) {
    const { real = '', named, source } = file;
    if (isMentioned || delivered?.standsFor(real) || delivered?.standsForStream(file)) continue;
    const reason = resembles ?? (!named && delivered?.leavesOut(real) ? 'not delivered' : undefined);
    if (reason) skipped.push({ file: source.file, reason });
    else files.push(delivered?.asUndelivered(file, real) ?? file);
  }
  const standsAlone = (root: RenderRoot): boolean => {
    const isDelivered = delivered?.standsFor(join(root.folder.real, root.marker));
    return root.kind === 'chart' ? rendersCharts || !isDelivered : !root.isBesideChart && !isDelivered;
  };
  for (const root of layout.fragments.filter(standsAlone))
    skipped.push({ file: markerFileOf(root), reason: root.kind === 'chart' ? 'library chart' : 'unused component' });
  const requests = renderer.requestsFor(layout.roots.filter(standsAlone), namespace);
  return { files, skipped, renders: await renderer.renderForEach(requests, targets, [...background, ...files]) };
}
