import { childOf, treePath } from '../../tree.js';
import { sourcesOf } from '../application/sources.js';
import { DOUBLESTAR, glob } from '../files/globs.js';
import type { Field } from '../spec/field.js';
import type { Following } from '../spec/repository.js';

/**
 * The real paths of the Chart.yaml files that the template gives values to. If its Applications are not known, such a
 * chart must not be judged by its own values, which no cluster gets.
 */
export async function chartsAwaitingValues(spec: Field, { open, deliverer }: Following): Promise<string[]> {
  const sources = sourcesOf(spec.at('template', 'spec')).filter(
    (source) => source.at('path').text && (source.at('helm').isSet || spec.at('templatePatch').text.includes('helm')),
  );
  const found = sources.map(async (source) => {
    const { tree } = await open({ url: source.at('repoURL').text }, deliverer);
    const pattern = treePath(source.at('path').text.replace(/\{\{.*?\}\}/gs, '*'));
    if (!tree || pattern === undefined) return [];
    return glob(tree, childOf(pattern, 'Chart.yaml'), DOUBLESTAR).map(({ path }) => tree.nameOf(path).real);
  });
  return (await Promise.all(found)).flat();
}
