// The ExternalArtifacts that an ArtifactGenerator makes of other sources.
import type { Written } from '../../manifest/written.js';
import { listAt, stringAt } from '../../object/json.js';
import { show } from '../../object/show.js';
import { didYouMean } from '../../object/suggest.js';
import { missingSource } from '../../rules/gitops.js';
import { notRendered } from '../../rules/rendering.js';
import type { Declared } from '../declared.js';
import type { Lookups, Surroundings } from '../tool.js';
import { childOf, type Tree } from '../tree.js';
import type { Artifact } from './artifact.js';
import { ARTIFACT_GENERATOR } from './kinds.js';
import { Obstacle } from './obstacle.js';
import { type Reference, referencesIn, targetOf } from './references.js';
import { Staging } from './staging.js';
import { isUnknown, whyUnknown } from './unknown-text.js';

const CAPTURE = /\{(\w+)\}/g;

type Captures = Readonly<Record<string, string>>;

export interface Output {
  generator: Declared;
  /** It may have captures of the generator's `pathPattern`. */
  name: string;
  written: Written;
}

export function outputsIn(namespace: string, lookups: Lookups): Output[] {
  return lookups
    .list(ARTIFACT_GENERATOR)
    .filter(({ id }) => !namespace || !id.namespace || id.namespace === namespace)
    .flatMap((generator) =>
      generator.written
        .at('spec', 'artifacts')
        .items()
        .map((written) => ({ generator, name: stringAt(written.value, 'name'), written })),
    );
}

/** Those that have the name, or may come to have it. */
export function outputsFor({ name, namespace }: Reference, lookups: Lookups): Output[] {
  return outputsIn(namespace, lookups).filter((output) => capturesOf(output.name, name));
}

/** @throws Obstacle */
export async function generatedArtifact(
  reference: Reference,
  surroundings: Surroundings,
  open: (source: Reference) => Promise<Artifact>,
): Promise<Artifact> {
  const outputs = outputsFor(reference, surroundings);
  for (const { generator, name, written } of outputs) {
    const uses = [generator];
    const treeOf = async (from: Written): Promise<Tree> => {
      const alias = /^@([^/]*)/.exec(`${from.value}`)?.[1] ?? '';
      const aliases = listAt(generator.object, 'spec', 'sources').map((source) => stringAt(source, 'alias'));
      const source = referencesIn(generator, 'sources')[aliases.indexOf(alias)];
      if (!source) {
        const message = `the ArtifactGenerator has no source with the alias ${show(alias)}`;
        throw new Obstacle(missingSource, message + didYouMean(alias, aliases), from);
      }
      if (source.kind === 'HelmChart')
        throw new Obstacle(notRendered, 'an artifact that is made of a HelmChart is not followed');
      const artifact = await open(source);
      if (artifact.gaps?.[0]) throw artifact.gaps[0].obstacle;
      uses.push(...artifact.uses);
      return artifact.tree;
    };
    const pattern = generator.written.at('spec', 'pathPattern');
    const matches = pattern.value ? matchesOf(await treeOf(pattern), pathIn(`${pattern.value}`).split('/')) : [{}];
    const captures = matches.find((one) => filled(name, one).toLowerCase() === reference.name);
    if (!captures) continue;
    const staging = new Staging();
    for (const copy of written.at('copy').items()) {
      const [from, to] = [stringAt(copy.value, 'from'), stringAt(copy.value, 'to')];
      if (isUnknown(generator, from, to))
        throw new Obstacle(notRendered, whyUnknown('its artifact', generator, from + to));
      staging.copy(await treeOf(copy.at('from')), pathIn(filled(from, captures)), pathIn(filled(to, captures)), copy);
    }
    return { tree: surroundings.builder.compose(staging.files), uses, inputs: staging.merged };
  }
  if (outputs.length > 0)
    throw new Obstacle(missingSource, `no folder matches the pathPattern that would make ${show(reference.name)}`);
  if (!targetOf(reference, surroundings)) throw new Obstacle();
  throw new Obstacle(notRendered, 'its ExternalArtifact is made by a controller that is not followed');
}

function pathIn(aliased: string): string {
  return aliased.replace(/^@[^/]*\/?/, '');
}

function filled(template: string, captures: Captures): string {
  return template.replace(CAPTURE, (written, name: string) => captures[name] ?? written);
}

function capturesOf(template: string, text: string): Captures | undefined {
  const literals = template.split(/\{\w+\}/).map((literal) => literal.replace(/\W/g, '\\$&'));
  const found = new RegExp(`^${literals.join('(.+)')}$`).exec(text);
  const names = [...template.matchAll(CAPTURE)].map(([, name]) => name);
  return found ? Object.fromEntries(names.map((name, index) => [name, found[index + 1]])) : undefined;
}

function matchesOf(tree: Tree, [template, ...rest]: readonly string[], folder = ''): Captures[] {
  if (template === undefined) return [{}];
  return tree.namesIn(folder).flatMap((name) => {
    const [captures, path] = [capturesOf(template, name), childOf(folder, name)];
    if (!captures || tree.kindAt(path) !== 'folder') return [];
    return matchesOf(tree, rest, path).map((deeper) => ({ ...captures, ...deeper }));
  });
}
