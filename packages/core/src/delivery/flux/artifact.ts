// The files that one of Flux's sources gives.
import { listAt, stringAt } from '../../object/json.js';
import { notRendered } from '../../rules/rendering.js';
import { faultOfAbsent } from '../absent.js';
import type { Copy } from '../builds.js';
import type { Declared } from '../declared.js';
import { isOfUnknown } from '../lacks.js';
import type { Surroundings } from '../tool.js';
import { childOf, type Tree } from '../tree.js';
import { generatedArtifact } from './artifact-generator.js';
import { Obstacle, orObstacle } from './obstacle.js';
import { filesUnder, securePath } from './paths.js';
import { includesOf, isUndeclaredBootstrap, isUnknowable, type Reference, targetOf } from './references.js';
import { addressOf, openSource } from './source-address.js';
import { type FilteredTree, filteredTree } from './source-filter.js';
import { isUnknown, whyUnknown } from './unknown-text.js';

export const ARTIFACT_KINDS: readonly string[] = ['GitRepository', 'OCIRepository', 'Bucket', 'ExternalArtifact'];

export interface Artifact {
  tree: Tree & Partial<Pick<FilteredTree, 'leftOutIn' | 'seemsUntracked'>>;
  /** The objects that declare it. */
  uses: Declared[];
  /** The real paths of the files that were merged into one of its own. */
  inputs?: string[];
  /** The folders that it takes from sources that are not at hand. */
  gaps?: { folder: string; obstacle: Obstacle }[];
}

/**
 * @param askers are the sources that are made of this one
 * @throws Obstacle
 */
export async function artifactOf(
  reference: Reference,
  surroundings: Surroundings,
  askers: readonly Declared[] = [],
): Promise<Artifact> {
  if (reference.kind === 'ExternalArtifact' && !isUnknowable(reference)) {
    const open = (inner: Reference): Promise<Artifact> => artifactOf(inner, surroundings, within(askers, inner.holder));
    return generatedArtifact(reference, surroundings, open);
  }
  if (reference.kind === 'GitRepository' && isUndeclaredBootstrap(reference, surroundings))
    return { tree: filteredTree(surroundings.home, { patterns: '', folders: [] }), uses: [] };
  const source = declarationOf(reference, ARTIFACT_KINDS, surroundings);
  const { tree: whole } = await openSource(source, addressOf(source), surroundings);
  const folders = source.written.at('spec', 'sparseCheckout').items();
  const paths = folders.map(({ value }) => securePath(`${value}`));
  const absent = paths.findIndex((path) => !whole.kindAt(path) && !isUnknown(source, path));
  if (absent >= 0) throw new Obstacle(...faultOfAbsent(whole, 'folder', paths[absent] ?? ''), folders[absent]);
  const patterns = stringAt(source.object, 'spec', 'ignore');
  const tree = filteredTree(whole, {
    patterns: isUnknown(source, patterns) ? '!*' : patterns,
    folders: isUnknown(source, ...paths) ? [] : paths,
  });
  if (listAt(source.object, 'spec', 'include').length === 0) return { tree, uses: [source] };
  return withIncludes(tree, source, (inner) => artifactOf(inner, surroundings, within(askers, source)), surroundings);
}

/** @throws Obstacle */
export function declarationOf(reference: Reference, kinds: readonly string[], surroundings: Surroundings): Declared {
  const { holder, kind, name, namespace } = reference;
  const source = kinds.includes(kind) ? targetOf(reference, surroundings) : undefined;
  if (source) return source;
  if (isUndeclaredBootstrap(reference, surroundings))
    throw new Obstacle(
      notRendered,
      `no file declares the ${kind} ${name}, which the bootstrap makes; supply it with --existing, and name a copy of it under mirrors`,
    );
  if (!isUnknowable(reference)) throw new Obstacle();
  throw new Obstacle(notRendered, whyUnknown('its source', holder, `${kind} ${name} ${namespace}`));
}

function within(askers: readonly Declared[], source: Declared): Declared[] {
  if (askers.some(({ object }) => object === source.object))
    throw new Obstacle(notRendered, `the ${source.id.kind} ${source.id.name} is made of itself, so it has no files`);
  return [...askers, source];
}

async function withIncludes(
  own: FilteredTree,
  source: Declared,
  open: (reference: Reference) => Promise<Artifact>,
  { builder }: Surroundings,
): Promise<Artifact> {
  const copies = new Map<string, Copy>();
  const [uses, gaps]: [Declared[], NonNullable<Artifact['gaps']>] = [[source], []];
  for (const [index, reference] of includesOf(source).entries()) {
    const include = source.written.at('spec', 'include', index);
    const from = securePath(stringAt(include.value, 'fromPath'));
    const to = securePath(stringAt(include.value, 'toPath') || reference.name);
    const artifact = await orObstacle(open(reference));
    if (artifact instanceof Obstacle) {
      if (!isOfUnknown(artifact.rule?.id)) throw artifact;
      gaps.push({ folder: to, obstacle: artifact });
      continue;
    }
    const { tree } = artifact;
    if (!tree.kindAt(from)) throw new Obstacle(...faultOfAbsent(tree, 'path', from), include.at('fromPath'));
    uses.push(...artifact.uses);
    gaps.push(...(artifact.gaps ?? []).map(({ obstacle }) => ({ folder: to, obstacle })));
    for (const path of filesUnder(tree, from)) {
      const target = securePath(childOf(to, path.slice(from.length)));
      if (!own.whyIgnored(target)) copies.set(target, { tree, path });
    }
  }
  if (copies.size === 0) return { tree: own, uses, gaps };
  const files = filesUnder(own, '').map((path): [string, Copy] => [path, { tree: own, path }]);
  return { tree: builder.compose(new Map([...files, ...copies])), uses, gaps };
}
