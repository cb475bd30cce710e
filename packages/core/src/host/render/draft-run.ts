// Runs Kustomize on a draft, and tells which of its entries Kustomize must not get.
import { dirname, isAbsolute, join } from 'node:path';
import { withoutCredentials } from '../../delivery/addresses.js';
import type { BuildFailure } from '../../delivery/builds.js';
import type { Draft } from './draft.js';
import { orFailure, type RenderFailure } from './failure.js';
import type { Use } from './kustomizations.js';
import { runKustomize } from './kustomize.js';
import { isInline } from './mentions.js';
import { withTrueOrigins } from './origins.js';
import { isOutOfFolder } from './redirects.js';
import type { Runner } from './runner.js';
import { pathInTree, renamed, type Staged, withStage } from './stage.js';

/** What a kustomization may not use of its tree. */
export interface Bounds {
  /** It may name only the files in its own folder. */
  isRestricted?: boolean;
  /** Asked of the real path of a file outside that folder. */
  isBarred?(real: string): boolean;
}

export interface DraftRun extends Bounds {
  /** The one to build. */
  folder: string;
  /** Without them, it runs in the tree itself. */
  entries?: ReadonlyMap<string, Staged>;
}

/** `top` is where Kustomize found the top of the tree. */
export function runDraft(
  draft: Draft,
  { folder, entries, isRestricted }: DraftRun,
  runner: Runner,
): Promise<{ text: string | RenderFailure; top: string }> {
  const runIn = async (top: string): Promise<{ text: string | RenderFailure; top: string }> => {
    const rename = (complaint: string): string =>
      renamed(withTargets(complaint, draft, top), top, (path) => draft.nameOf(path));
    const options = { rename, isRestricted: isRestricted || draft.isGrafted };
    const text = await orFailure(runKustomize(join(top, draft.pathOf(folder)), options, runner));
    return { text: typeof text === 'string' ? withTrueOrigins(text, draft) : text, top };
  };
  return entries ? withStage(runner.scratch, entries, runIn) : runIn(draft.tree.top);
}

/** Undefined if Kustomize may follow the entry. */
export function obstacleTo(use: Use, draft: Draft, { isBarred }: Bounds): BuildFailure | undefined {
  const { kind, target, location, real, at, owner, graft } = use;
  if (kind === 'remote' || graft || isInline(use)) return undefined;
  const tree = draft.treeOf(owner);
  const home = draft.dependencies.homes.get(owner);
  const outside = (what: string): BuildFailure => {
    const entry = home ? `${at[0]} of ${draft.nameOf(draft.pathOf(join(owner.folder, owner.name)))}` : at[0];
    return { message: `${entry} names ${target}, which is outside ${what}`, isCertain: true };
  };
  const path = pathInTree(tree, location);
  // A source is checked out elsewhere, so an absolute path never leads into it.
  const isElsewhere = isAbsolute(target) && dirname(tree.top) !== tree.top;
  if (path === undefined || pathInTree(tree, real) === undefined || isElsewhere)
    return outside(home ? 'its repository' : 'the repository');
  if (kind === 'file' && isOutOfFolder(use)) {
    if (home) return outside('its folder, as no file of a remote base may be');
    if (isBarred?.(real)) return outside('the repository');
  }
  const unfetched = tree.unfetched?.(path);
  return unfetched && { message: unfetched.reason, isCertain: false };
}

/** With each entry as its owner wrote it. */
function withTargets(complaint: string, draft: Draft, top: string): string {
  return draft.dependencies.uses.reduce((text, use) => {
    const entry = draft.entryOf(use);
    if (entry === use.target) return text;
    const target = withoutCredentials(use.target);
    const spellings =
      use.kind === 'file' ? [join(top, draft.pathOf(use.owner.folder), entry), entry] : [`'${entry}'`, `"${entry}"`];
    return spellings.reduce(
      (all, one) => all.replaceAll(one, () => (use.kind === 'file' ? target : `'${target}'`)),
      text,
    );
  }, complaint);
}
