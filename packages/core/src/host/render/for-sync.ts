// The files of a sync, with its one chart or kustomization rendered. What a render lacks would be deleted.
import { setTimeout } from 'node:timers/promises';
import type { ManifestFile, RenderedInput, RenderTarget, UnrenderedInput } from '../../manifest/file.js';
import { hasApiVersionLine } from '../../manifest/recognize.js';
import { unpack } from '../../manifest/unpack.js';
import { describeObject } from '../../object/identity.js';
import { objectAt, stringAt } from '../../object/json.js';
import { PathPatterns } from '../../object/path-patterns.js';
import { listed } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';
import { type FindOptions, type Survey, surveyFiles } from '../find-files.js';
import { blankPartsOf, hasContent } from './blank-parts.js';
import { mapsIn } from './disk.js';
import { RenderFailure } from './failure.js';
import { Layout, type Root } from './layout.js';
import type { Origin, RenderOptions } from './options.js';
import { type Rendered, Renderers, renderedFile } from './renderers.js';

const SECOND_MS = 1000;
const HOOK = 'helm.sh/hook';

/**
 * Reads the disk now, and renders once the cluster is known.
 * @throws UserError
 */
export async function findForSync(
  paths: readonly string[],
  options: FindOptions,
  rendering: RenderOptions,
  origin: Origin,
): Promise<UnrenderedInput> {
  const survey = await surveyFiles(paths, options);
  const ignored = new PathPatterns(options.ignorePaths ?? []);
  const layout = new Layout(partOf(survey, ignored, false), options, false);
  const hiddenLayout = new Layout(partOf(survey, ignored, true), options, false);
  if (rendering.values?.length && [...layout.roots, ...hiddenLayout.roots].every(({ reach }) => reach))
    throw new UserError('--values is for a Helm chart, and the paths hold none');

  const plain = {
    files: layout.files.filter((file) => !layout.strays.has(file)),
    skipped: survey.skipped,
    hidden: survey.hidden,
    blanks: survey.blanks,
  };
  const render = async (target: RenderTarget): Promise<RenderedInput> => {
    const doubts = doubtsAbout(layout, target);
    const warnings = describeStrays(layout);
    if (doubts.length > 0) return { ...plain, doubts, warnings };
    const renderers = new Renderers({ ...rendering, ...target }, origin);
    const [first] = await renderers.render(layout.roots, layout.homes);
    const [second] = first && !first.root.reach ? await renderLater(layout, renderers) : [];
    const isHidden = ({ path, problem }: ManifestFile): boolean => !problem && ignored.covers(path);
    const all = first?.files ?? [];
    const shown = all.filter((file) => !isHidden(file));
    if (first && second)
      doubts.push(
        ...doubtsAboutChart(
          { ...first, files: shown },
          second.files.filter((file) => !isHidden(file)),
        ),
      );
    const hidden = [...plain.hidden, ...all.filter(isHidden), ...(await renderHidden(hiddenLayout, renderers))];
    return {
      ...plain,
      files: [...plain.files, ...(first ? orEmpty(first.root, shown) : [])],
      hidden,
      blanks: [...plain.blanks, ...blankPartsOf(layout, renderers.values, options)],
      doubts,
      warnings,
    };
  };
  return { ...plain, render };
}

/** In another second of the clock, so that a template's `now` shows. */
async function renderLater({ roots, homes }: Layout, renderers: Renderers): Promise<Rendered[]> {
  await setTimeout(SECOND_MS - (Date.now() % SECOND_MS));
  return renderers.render(roots, homes);
}

function partOf(survey: Survey, ignored: PathPatterns, isHidden: boolean): Survey {
  return isHidden
    ? { ...survey, ...survey.hiddenFolders, files: [], given: [] }
    : { ...survey, given: survey.given.filter(({ path }) => !ignored.covers(path)) };
}

function doubtsAbout({ roots, fragments }: Layout, { kubernetesVersion }: RenderTarget): string[] {
  const nameOf = (root: Root): string => renderedFile(root).source.file;
  const [root] = roots;
  if (!root)
    return fragments.map(
      (fragment) =>
        `${nameOf(fragment)}: ${fragment.reach ? 'a Component' : 'a library chart'} cannot be synced by itself`,
    );
  if (roots.length > 1)
    return [`a sync renders one chart or kustomization, but found ${listed(roots.map(nameOf))}; name the one to sync`];
  return !root.reach && !kubernetesVersion
    ? [`${nameOf(root)}: the chart is rendered for the cluster's version, which cannot be read`]
    : [];
}

function describeStrays({ strays }: Layout): string[] {
  const names = [...strays].filter(({ source }) => hasApiVersionLine(source.text)).map(({ source }) => source.file);
  return names.length > 0 ? [`left out what the chart or kustomization does not use: ${listed(names, 'and', 5)}`] : [];
}

function doubtsAboutChart({ root, files, dropsHook }: Rendered, again: readonly ManifestFile[]): string[] {
  if (files.some(({ problem }) => problem)) return [];
  const textsOf = (render: readonly ManifestFile[]): Map<string, string> =>
    new Map(render.map(({ source }) => [source.file, source.text]));
  const [before, after] = [textsOf(files), textsOf(again)];
  const unsteady = [...new Set([...before.keys(), ...after.keys()])].filter(
    (file) => before.get(file) !== after.get(file),
  );
  return [
    ...files.flatMap(describeHooks),
    ...(dropsHook ? [`${renderedFile(root).source.file}: Helm left out an object whose ${HOOK} it does not know`] : []),
    ...unsteady.map(
      (file) =>
        `${file}: two renders differ, so every sync would change it; set what it generates, such as a password, in --values`,
    ),
  ];
}

function describeHooks({ source }: ManifestFile): string[] {
  return mapsIn(source)
    .maps.flatMap((map) => unpack(map).flatMap(({ object }) => object ?? []))
    .filter((object) => HOOK in objectAt(object, 'metadata', 'annotations'))
    .map((object) => describeObject({ kind: object.kind, name: stringAt(object, 'metadata', 'name') }))
    .map(
      (name) =>
        `${source.file}: ${name} is a Helm hook, which a sync cannot run; turn it off in --values, or list the template in ignorePaths`,
    );
}

/** A render with no objects is like a pipe with none: it needs --allow-empty. */
function orEmpty(root: Root, files: ManifestFile[]): ManifestFile[] {
  const isEmpty = files.every(({ source, problem }) => !problem && !hasContent(source.text));
  return isEmpty ? [{ ...renderedFile(root), mustHaveDocument: true }] : files;
}

/** Their objects are kept, and only a render tells their names. If one fails, any object may be among them. */
async function renderHidden({ roots, homes }: Layout, renderers: Renderers): Promise<ManifestFile[]> {
  try {
    return (await renderers.render(roots, homes)).flatMap(({ files }) => files);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return roots.map((root) => ({ ...renderedFile(root), problem: new RenderFailure(error.message).finding }));
  }
}
