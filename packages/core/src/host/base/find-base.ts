// `--base`: the same paths at a git revision. Of the revision's config only the variables are read, and no plugin is run.
import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, relative, resolve } from 'node:path';
import { ConfigText } from '../../config/config-text.js';
import type { WrittenConfig } from '../../config/shape.js';
import { readVars } from '../../config/vars.js';
import type { ManifestFile } from '../../manifest/file.js';
import { withVariables } from '../../manifest/filled-source.js';
import type { Variables } from '../../manifest/placeholders.js';
import { KUSTOMIZATION_NAMES } from '../../manifest/recognize.js';
import { objectAt } from '../../object/json.js';
import { UserError } from '../../object/user-error.js';
import { CHART_FILE, isInside, MANIFEST_NAME, STDIN_PATH } from '../paths.js';
import type { ProcessContext } from '../process-context.js';
import { readSource } from '../read-source.js';
import { withScratchFolder, writingScratch } from '../scratch.js';
import { copyRevision } from './copy.js';
import { type Blob, Revision } from './revision.js';

/** The paths, the folders and the values files of a check, as they are in the copy of the revision. */
export interface BaseCopy {
  paths: string[];
  cwd: string;
  root: string;
  values: string[] | undefined;
  /** The place that a path of the copy stands for. */
  originalOf(location: string): string;
  variables: Variables;
}

export interface BaseOptions extends ProcessContext {
  /** The config's folder. */
  root: string;
  values: readonly string[] | undefined;
  /** Finds and renders the copy, as the working tree was. */
  load(copy: BaseCopy): Promise<ManifestFile[]>;
  /** Whether the paths needed a renderer, or were delivered, in the working tree. */
  isRendered: boolean;
  configFile: string | undefined;
  /** The variables of today's config, and those of the flags, which win over the base's. */
  vars: { configured: Variables; given: Variables | undefined };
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
  const given = paths.map((path) => placeIn(revision, cwd, path));
  const moves = revision
    .renames()
    .map(({ from, to }) => ({ from: join(revision.top, from), to: join(revision.top, to) }));
  const formerPlace = (file: string): string => moves.find(({ to }) => to === file)?.from ?? file;
  const movedIn = moves.filter(
    ({ from, to }) => isAmong(given, to) && !isAmong(given, from) && MANIFEST_NAME.test(from),
  );
  const movedOut = moves.filter(({ from, to }) => isAmong(given, from) && !isAmong(given, to));
  const places = [...given, ...movedIn.map(({ from }) => from)];
  const config = options.configFile && formerPlace(resolve(cwd, options.configFile));

  return withScratchFolder('base', async (scratch) => {
    // The whole way from the root is kept, so that every relative path means the same there.
    const mirrored = (location: string): string => join(scratch, location.slice(parse(location).root.length));
    const oldValues = (file: string): string => {
      const old = mirrored(formerPlace(resolve(cwd, file)));
      return existsSync(old) ? old : resolve(cwd, file);
    };
    const [oldCwd, oldRoot] = [mirrored(cwd), mirrored(resolve(cwd, relative(options.cwd, options.root)))];
    for (const folder of [oldCwd, oldRoot]) writingScratch(() => mkdirSync(folder, { recursive: true }));
    await copyRevision(
      revision,
      neededBlobs(revision, config ? [...places, config] : places, options.isRendered),
      mirrored(revision.top),
    );
    const { configured, given: flagged = [] } = options.vars;
    const variables = new Map([...configured, ...(config ? varsAt(mirrored(config)) : []), ...flagged]);
    const files = await options.load({
      variables,
      paths: places.filter((place) => existsSync(mirrored(place))).map((place) => relative(cwd, place) || '.'),
      cwd: oldCwd,
      root: oldRoot,
      values: options.values?.map(oldValues),
      originalOf: (location) =>
        isInside(location, scratch) ? join(parse(cwd).root, relative(scratch, location)) : location,
    });
    const gone = new Set(movedOut.map(({ from }) => from));
    return files
      .filter(({ source, via }) => source.isRendered || via || !gone.has(resolve(cwd, source.file)))
      .map((file) => withVariables(file, variables));
  });
}

function placeIn({ top }: Revision, cwd: string, path: string): string {
  const written = resolve(cwd, path);
  const place = [written, realpathSync.native(written)].find((spelling) => isInside(spelling, top));
  if (place === undefined) throw new UserError(`${path} is outside the repository ${relative(cwd, top) || '.'}`);
  return place;
}

/** A link or a render may draw on any file of the repository. */
function neededBlobs(revision: Revision, places: readonly string[], isRendered: boolean): Blob[] {
  const all = revision.blobs();
  const own = all.filter(({ path }) => isAmong(places, join(revision.top, path)));
  const leadsElsewhere = ({ path, isLink }: Blob): boolean =>
    isLink || [CHART_FILE, ...KUSTOMIZATION_NAMES].includes(basename(path));
  const isOnTheWay = ({ path, isLink }: Blob): boolean =>
    isLink && places.some((place) => isInside(place, join(revision.top, path)));
  if (isRendered || own.some(leadsElsewhere) || all.some(isOnTheWay)) return all;
  return own.filter(({ path }) => MANIFEST_NAME.test(path) || places.includes(join(revision.top, path)));
}

/** The sound variables of a config, whatever else is wrong with it. */
function varsAt(location: string): Variables {
  const text = new ConfigText(readSource(location, location).source);
  return readVars(text, { vars: objectAt(text.value, 'vars') as WrittenConfig['vars'] });
}

function isAmong(places: readonly string[], location: string): boolean {
  return places.some((place) => isInside(location, place));
}
