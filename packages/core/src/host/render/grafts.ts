// Gets what the URLs of a kustomization lead to, and those of its remote bases in turn.
import { join } from 'node:path';
import { withoutCredentials } from '../../delivery/addresses.js';
import type { Builder, BuildFailure, Copy } from '../../delivery/builds.js';
import { failureOfLack } from '../../delivery/outcomes.js';
import type { RemoteFile } from '../../delivery/remote.js';
import { isHttpUrl, type RemoteBase, remoteBaseOf } from '../../delivery/remote-base.js';
import { childOf, type Tree } from '../../delivery/tree.js';
import { show } from '../../object/show.js';
import { lookAt, mapsIn } from '../disk.js';
import { isInside } from '../paths.js';
import type { RemoteSource } from '../remote/exact-remotes.js';
import type { Draft } from './draft.js';
import type { Graft, Grafts, Kustomization, Use } from './kustomizations.js';
import type { Mention } from './mentions.js';

const MAX_DEPTH = 20;
const MANIFEST_URL = /^[^?]*\.(?:ya?ml|json)(?:$|[?#])/i;
/** After the host, what sets a repository apart from a folder in it. */
const REPOSITORY_MARK = /^[^/]*\/\/[^/]*\/[^?]*(?:\/\/|_git\/|\.git(?:$|[/?]))/;
const LOCAL_REPOSITORY = /^(?:git::)?file:/i;
const REVISION_PARAMETER = /[?&](?:ref|version)=/;
/** Git takes it for an option, or for no name of a ref. */
const UNFIT_REF = /^-|[\s*~^:?[\\]/;

type Means = Pick<Builder, 'compose'> & { remotes: RemoteSource };

export interface Grafted {
  draft: Draft;
  /** The entries whose URLs lead to nothing that can be used. */
  failures: Map<Use, BuildFailure>;
}

/** @param draftWith gives the draft in which these URLs are followed */
export async function withGrafts(draftWith: (grafts?: Grafts) => Draft, means: Means): Promise<Grafted> {
  const answers = new Map<string, Graft | BuildFailure>();
  const keyOf = ({ role, target }: Mention, { folder }: Kustomization): string => `${folder}\0${role}\0${target}`;
  const grafts: Grafts = (mention, owner) => {
    const answer = answers.get(keyOf(mention, owner));
    return answer && 'tree' in answer ? answer : undefined;
  };
  for (let [depth, draft] = [0, draftWith()]; ; [depth, draft] = [depth + 1, draftWith(grafts)]) {
    const remotes = draft.uses.filter(({ kind }) => kind === 'remote');
    const due = depth < MAX_DEPTH ? remotes.filter((use) => !answers.has(keyOf(use, use.owner))) : [];
    await Promise.all(due.map(async (use) => answers.set(keyOf(use, use.owner), await graftOf(use, draft, means))));
    if (due.length > 0) continue;
    const tooDeep = refusal(`its remote bases are nested deeper than the limit of ${MAX_DEPTH}`);
    const failureOf = (use: Use): BuildFailure => {
      const answer = answers.get(keyOf(use, use.owner));
      return answer && 'message' in answer ? answer : tooDeep;
    };
    return { draft, failures: new Map(remotes.map((use) => [use, failureOf(use)])) };
  }
}

/**
 * Kustomize tries an HTTP URL as a file, and then as a repository. No URL is both, so the likelier is asked first, and
 * before that the one that is at hand.
 */
async function graftOf(use: Use, draft: Draft, means: Means): Promise<Graft | BuildFailure> {
  const { role, target, at } = use;
  const { remotes } = means;
  const named = `${at[0]} names ${withoutCredentials(target)}`;
  const base = role === 'resource' || role === 'plugin' ? remoteBaseOf(target) : undefined;
  const file: RemoteFile = { kind: 'file', url: target };
  const mayBeFile = isHttpUrl(target) && !(role === 'resource' && /^components$/i.test(String(at[0])));
  const isMarked = REPOSITORY_MARK.test(target);
  if (mayBeFile && (!base || (MANIFEST_URL.test(target) && !isMarked))) return fileAt(file, remotes);
  if (LOCAL_REPOSITORY.test(target))
    return { message: `${named}, and Keelguard follows no file:// URL; name the folder by its path`, isCertain: false };
  if (!base) return refusal(`${named}, which is no folder of a git repository on a server`);
  const ref = base.repository.revision?.text ?? '';
  const asBase = async (): Promise<Graft | BuildFailure> =>
    UNFIT_REF.test(ref)
      ? refusal(`${named}, but ${show(ref)} cannot be a branch, a tag or a commit`)
      : folderAt(base, draft.chainOf(use.owner), means);
  if (!mayBeFile) return asBase();

  const asFile = async (): Promise<Graft | BuildFailure | undefined> => {
    const found = await fileAt(file, remotes);
    return 'tree' in found && !holdsObjects(found) ? undefined : found;
  };
  const isLikelyBase = isMarked || REVISION_PARAMETER.test(target);
  const hasFile = await remotes.has(file);
  const isBaseFirst = hasFile === (await remotes.has(base.repository)) ? isLikelyBase || hasFile : !hasFile;
  const first = await (isBaseFirst ? asBase() : asFile());
  // A thing that nobody was asked for counts once, and what a repository says of itself is final.
  if (first && ('tree' in first || first.isCertain || !first.isOfDownload)) return first;
  if (isBaseFirst && isMarked && !MANIFEST_URL.test(target) && first) return first;
  const second = await (isBaseFirst ? asFile() : asBase());
  if (second && 'tree' in second) return second;
  const [ofFile, ofBase = refusal(named)] = isBaseFirst ? [second, first] : [first, second];
  if (!ofFile || isLikelyBase || ofBase.isCertain) return ofBase;
  return ofBase.isOfDownload ? { ...ofFile, message: `${ofFile.message}; ${ofBase.message}` } : ofFile;
}

async function fileAt(file: RemoteFile, remotes: RemoteSource): Promise<Graft | BuildFailure> {
  const { tree, path, lack } = await remotes.open(file);
  return lack ? failureOfLack(lack) : { tree, path };
}

/** @param chain are the kustomizations that lead to it */
async function folderAt(
  { repository, folder: path }: RemoteBase,
  chain: readonly Kustomization[],
  { remotes, compose }: Means,
): Promise<Graft | BuildFailure> {
  const { tree, lack } = await remotes.open(repository);
  if (lack) return failureOfLack(lack);
  const kind = tree.kindAt(path);
  const unfetched = tree.unfetched?.(path);
  if (unfetched) return { message: unfetched.reason, isCertain: false };
  const where = withoutCredentials(repository.url) + (repository.revision ? ` at ${repository.revision.text}` : '');
  if (!kind) return refusal(`${where} has no folder ${show(path)}`);
  if (kind === 'file') return refusal(`${show(path)} of ${where} is a file, and a remote base must be a folder`);
  // Kustomize makes a new clone for each URL. In one copy it would take a folder above for a cycle.
  const real = lookAt(join(tree.top, path))?.real ?? '';
  const isAbove = chain.some(({ folder }) => folder !== real && isInside(folder, real));
  return { tree: isAbove ? compose(new Map(copiesIn(tree, ''))) : tree, path, repository };
}

function copiesIn(tree: Tree, folder: string): [string, Copy][] {
  return tree.namesIn(folder).flatMap((name): [string, Copy][] => {
    const path = childOf(folder, name);
    return tree.kindAt(path) === 'folder' && !tree.isLink?.(path) ? copiesIn(tree, path) : [[path, { tree, path }]];
  });
}

/** What answers at a repository's URL is a web page. */
function holdsObjects({ tree, path }: Graft): boolean {
  return mapsIn(tree.read(path).source).maps.some((map) => 'kind' in map);
}

function refusal(message: string): BuildFailure {
  return { message, isCertain: true };
}
