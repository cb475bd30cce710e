// The charts and kustomizations that an ApplicationSet may deliver through Applications that are not known.
// No cluster gets them without the template's options, so they must not be judged by their defaults alone.
import { mayHoldDeliverer } from '../../../manifest/recognize.js';
import { Written } from '../../../manifest/written.js';
import { canonicalJson, isObject, type Json } from '../../../object/json.js';
import { isChart } from '../../chart-folder.js';
import { kustomizationIn } from '../../kustomization-file.js';
import type { Outcome } from '../../tool.js';
import { parentOf, type Tree, treePath } from '../../tree.js';
import { environmentOf } from '../application/environment.js';
import { renderHelm } from '../application/helm.js';
import { renderKustomize } from '../application/kustomize.js';
import type { Location } from '../application/rendering.js';
import { sourcesOf } from '../application/sources.js';
import { asSynced } from '../application/synced.js';
import { approximate, mayChangeAnything } from '../application/unseen.js';
import { glob, PATH_MATCH, PATHSPEC, walk } from '../files/globs.js';
import { Field } from '../spec/field.js';
import { addressOf, type Following } from '../spec/repository.js';

const OF_SET = mayChangeAnything('an ApplicationSet that could not be followed may change that');
const TAG = /\{\{.*?\}\}/gs;
const PATH_TAG = /^\{\{-?\s*(?:path|\.path\.path)\s*-?\}\}/;

/**
 * @param generated are the Applications of the set that are known
 * @param patterns are those of its git generators' directories
 */
export async function renderAwaited(
  spec: Field,
  generated: readonly Written[],
  patterns: readonly string[],
  following: Following,
): Promise<Outcome[]> {
  const { list, deliverer } = following;
  const open: Following['open'] = (address, declaration) => following.open(address, declaration, true);
  const template = spec.at('template', 'spec');
  const overrides = `${spec.at('templatePatch').text} ${canonicalJson(spec.at('generators').value)}`;
  const hasOptions = (source: Field, tool: string): boolean =>
    [tool, 'plugin'].some((key) => source.at(key).isSet || new RegExp(`\\b${key}"?:`).test(overrides));
  // What a known Application delivers is judged in full there.
  const isFollowed = (folder: string): boolean =>
    [...generated, ...list({ group: 'argoproj.io', kind: 'Application' }).map(({ written }) => written)]
      .flatMap((application) => sourcesOf(new Field(application).at('spec')))
      .some((source) => source.at('path').text !== '' && treePath(source.at('path').text) === folder);
  const known = new Field(new Written(withoutTemplates(template.value ?? null)), template.path);

  const renderAll = async (source: Field): Promise<Outcome[]> => {
    const [forHelm, forKustomize] = [hasOptions(source, 'helm'), hasOptions(source, 'kustomize')];
    const path = source.at('path').text;
    if (!path || !(forHelm || forKustomize)) return [];
    const { tree } = await open(addressOf(source.at('repoURL').text, ''), deliverer);
    if (!tree) return [];
    const own = new Field(new Written(withoutTemplates(source.value ?? null), source.written.placeOf), source.path);
    const rendering = { ...following, open, spec: known, source: own, expand: environmentOf(own, known, deliverer) };
    const isGuess = path.includes('{{');
    const render = async (location: Location): Promise<Outcome[]> => {
      const isKustomization = forKustomize && kustomizationIn(tree, location.path) !== undefined;
      if (!isKustomization && !(forHelm && isChart(tree, location.path))) return [];
      if (isFollowed(location.path) || (isGuess && mayStartCluster(location))) return [];
      const outcome = await (isKustomization
        ? renderKustomize(location, rendering)
        : renderHelm(location, rendering, OF_SET));
      if (isGuess && outcome.files?.some(({ source: { text } }) => mayHoldDeliverer(text))) return [];
      return asSynced([approximate(outcome, OF_SET)], known);
    };
    const folders = foldersMatching(path, patterns, tree);
    return (await Promise.all(folders.map((folder) => render({ tree, path: folder })))).flat();
  };
  return (await Promise.all(sourcesOf(template).map(renderAll))).flat();
}

/** A parameter may span several folders, unless a git generator tells what it holds. */
function foldersMatching(path: string, patterns: readonly string[], tree: Tree): string[] {
  const matching = (text: string, dialect: typeof PATHSPEC): string[] => {
    const pattern = treePath(text.replace(TAG, '*'));
    const found = pattern === undefined ? [] : glob(tree, pattern, dialect);
    return found.flatMap((one) => (one.kind === 'folder' ? one.path : []));
  };
  if (!path.includes('{{')) return matching(path, PATH_MATCH);
  if (PATH_TAG.test(path) && patterns.length > 0)
    return [
      ...new Set(
        patterns
          .map((pattern) => path.replace(PATH_TAG, () => pattern))
          .flatMap((text) => matching(text, text.includes('{{') ? PATHSPEC : PATH_MATCH)),
      ),
    ];
  const isInChart = (folder: string): boolean =>
    parentOf(folder) !== '' && (isChart(tree, parentOf(folder)) || isInChart(parentOf(folder)));
  return matching(path, PATHSPEC).filter((folder) => !isInChart(folder));
}

/** A wide pattern also matches what delivers the ApplicationSet itself. */
function mayStartCluster({ tree, path: folder }: Location): boolean {
  return [...walk(tree, folder)].some(
    ({ path, kind }) => kind === 'file' && /\.ya?ml$/.test(path) && mayHoldDeliverer(tree.read(path).source.text),
  );
}

/** An item of an option's list goes as a whole, since half a parameter or a patch means something else. */
function withoutTemplates(value: Json): Json {
  const isTemplate = (one: Json | undefined): boolean => typeof one === 'string' && one.includes('{{');
  const isKnown = (item: Json): boolean => !canonicalJson(item).includes('{{');
  if (Array.isArray(value)) return value.filter(isKnown);
  if (!isObject(value)) return value;
  const members = Object.entries(value).filter(([key, member]) => !isTemplate(key) && !isTemplate(member));
  return Object.fromEntries(members.map(([key, member = null]) => [key, withoutTemplates(member)]));
}
