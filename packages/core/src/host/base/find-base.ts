// `--base`: the same paths at a git revision. The revision's config and plugins are never loaded.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, parse, relative, resolve } from 'node:path';
import type { ManifestFile } from '../../manifest/file.js';
import { UserError } from '../../user-error.js';
import {
  CHART_FILE,
  type FindOptions,
  isInside,
  KUSTOMIZATION_NAMES,
  MANIFEST_NAME,
  STDIN_PATH,
} from '../find-files.js';
import { findInput } from '../render/for-check.js';
import type { Environment, RenderOptions } from '../render/options.js';
import { Renderers } from '../render/renderers.js';
import { copyRevision } from './copy.js';
import { type Blob, Revision } from './revision.js';

export interface BaseOptions extends Omit<FindOptions, 'stdin'> {
  rendering: RenderOptions;
  env: Environment;
  /** Whether the paths needed a renderer in the working tree. */
  isRendered: boolean;
}

/**
 * The paths must exist in the working tree.
 * @throws UserError
 */
export async function findBase(ref: string, paths: readonly string[], options: BaseOptions): Promise<ManifestFile[]> {
  const cwd = realpathSync.native(options.cwd);
  if (paths.includes(STDIN_PATH)) throw new UserError('standard input has no old version; name files or folders');
  const first = realpathSync.native(resolve(cwd, paths[0] ?? '.'));
  const revision = new Revision(ref, statSync(first).isDirectory() ? first : dirname(first), options.env);
  const places = withFormerPlaces(
    paths.map((path) => placeIn(revision, cwd, path)),
    revision,
  );

  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'keelguard-base-')));
  // The whole way from the root is kept, so that every relative path means the same there.
  const mirrored = (location: string): string => join(scratch, location.slice(parse(location).root.length));
  const values = options.rendering.values?.map((file) => resolve(cwd, file));
  const [oldCwd, oldRoot] = [mirrored(cwd), mirrored(resolve(cwd, relative(options.cwd, options.root)))];
  let renderers: Renderers | undefined;
  try {
    for (const folder of [oldCwd, oldRoot]) mkdirSync(folder, { recursive: true });
    copyRevision(revision, neededBlobs(revision, places, options.isRendered), mirrored(revision.top));
    renderers = new Renderers(
      { ...options.rendering, values: values?.map((file) => (existsSync(mirrored(file)) ? mirrored(file) : file)) },
      { cwd: oldCwd, env: options.env },
    );
    const oldPaths = places.filter((place) => existsSync(mirrored(place))).map((place) => relative(cwd, place) || '.');
    return (await findInput(oldPaths, { ...options, cwd: oldCwd, root: oldRoot }, renderers)).files;
  } finally {
    renderers?.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}

function placeIn({ top }: Revision, cwd: string, path: string): string {
  const written = resolve(cwd, path);
  const place = [written, realpathSync.native(written)].find((spelling) => isInside(spelling, top));
  if (place === undefined) throw new UserError(`${path} is outside the repository ${relative(cwd, top) || '.'}`);
  return place;
}

/** Adds the files that have since been moved into the places. */
function withFormerPlaces(places: string[], revision: Revision): string[] {
  if (places.includes(revision.top)) return places;
  const moved = revision
    .renames()
    .filter(({ from, to }) => isAmong(places, revision, to) && !isAmong(places, revision, from));
  return [
    ...places,
    ...moved.filter(({ from }) => MANIFEST_NAME.test(from)).map(({ from }) => join(revision.top, from)),
  ];
}

/** A link or a render may draw on any file of the repository. */
function neededBlobs(revision: Revision, places: readonly string[], isRendered: boolean): Blob[] {
  const all = revision.blobs();
  const own = all.filter(({ path }) => isAmong(places, revision, path));
  const leadsElsewhere = ({ path, isLink }: Blob): boolean =>
    isLink || [CHART_FILE, ...KUSTOMIZATION_NAMES].includes(basename(path));
  const isOnTheWay = ({ path, isLink }: Blob): boolean =>
    isLink && places.some((place) => isInside(place, join(revision.top, path)));
  if (isRendered || own.some(leadsElsewhere) || all.some(isOnTheWay)) return all;
  return own.filter(({ path }) => MANIFEST_NAME.test(path) || places.includes(join(revision.top, path)));
}

function isAmong(places: readonly string[], { top }: Revision, path: string): boolean {
  const location = join(top, path);
  return places.some((place) => isInside(location, place));
}
