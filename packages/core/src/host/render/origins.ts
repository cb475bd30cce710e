// With `buildMetadata`, Kustomize writes into each object where it is from. That must be the URL, and not the copy.
import { join, posix, resolve } from 'node:path';
import { withoutCredentials } from '../../delivery/addresses.js';
import type { RemoteRepository } from '../../delivery/remote.js';
import { remoteBaseOf } from '../../delivery/remote-base.js';
import { isInside, wayFrom } from '../paths.js';
import type { Draft } from './draft.js';
import type { Graft, Kustomization } from './kustomizations.js';
import { fieldsIn } from './mentions.js';

const ANNOTATION = /^( +)(?:alpha\.)?config\.kubernetes\.io\/(?:origin|transformations): \|\n(?:\1 .*\n)+/gm;
const PATH_LINE = /^( +(?:- )?)(path|configuredIn): (.+)$/gm;
/** YAML would take it for a number. */
const NUMERIC = /^\d+(?:\.\d*)?(?:e\d+)?$/i;

/** Kustomize's name for the top of a repository, if the URL names no folder in it. */
const TOP = 'notCloned';

interface Origin {
  path: string;
  repository?: RemoteRepository;
}

export function withTrueOrigins(output: string, draft: Draft): string {
  if (!draft.isGrafted || fieldsIn(draft.root.content, 'buildMetadata').length === 0) return output;
  const origins = originsOf(draft);
  const mended = (line: string, start: string, key: string, path: string): string => {
    const location = resolve(draft.root.folder, path);
    const origin = origins.get(location) ?? behindLink(location, draft);
    if (!origin) return line;
    const { url, revision: { text: ref = '' } = {} } = origin.repository ?? {};
    const source = [url && `repo: ${withoutCredentials(url)}`, ref && `ref: ${NUMERIC.test(ref) ? `"${ref}"` : ref}`];
    const own = `${key}: ${withoutCredentials(origin.path)}`;
    const lines = key === 'path' ? [own, ...source] : [...source, own];
    return start + lines.filter(Boolean).join(`\n${' '.repeat(start.length)}`);
  };
  return output.replace(ANNOTATION, (annotation) => annotation.replace(PATH_LINE, mended));
}

/** By the location that Kustomize was given. */
function originsOf(draft: Draft): Map<string, Origin> {
  const originIn = (owner: Kustomization, name: string): Origin => {
    const home = draft.dependencies.homes.get(owner);
    return home
      ? inBase(home, owner.folder, name)
      : { path: posix.join(wayFrom(draft.root.folder, owner.folder), name) };
  };
  const origins = new Map(draft.kustomizations.map((one) => [join(one.folder, one.name), originIn(one, one.name)]));
  for (const use of draft.dependencies.uses.filter(({ kind }) => kind === 'file')) {
    // Kustomize reads even a file's URL as a repository and a path in it.
    const base = use.graft && remoteBaseOf(use.target);
    const origin = base ? { path: base.folder || TOP, repository: base.repository } : originIn(use.owner, use.target);
    origins.set(resolve(use.owner.folder, draft.entryOf(use)), origin);
  }
  return origins;
}

/** Kustomize tells the way that was written, and not where a link on it leads. */
function behindLink(location: string, draft: Draft): Origin | undefined {
  const home = [...draft.dependencies.homes.values()].find(({ tree }) => isInside(location, tree.top));
  return home && inBase(home, location);
}

function inBase({ tree, path, repository }: Graft, location: string, name = ''): Origin {
  return { path: posix.join(path ? '' : TOP, wayFrom(tree.top, location), name), repository };
}
