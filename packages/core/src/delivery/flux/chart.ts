// Finds the chart of a HelmRelease, and the files that stand in for its values.yaml.
import { Written } from '../../manifest/written.js';
import { isObject, stringAt, valueAt } from '../../object/json.js';
import { show, typeName } from '../../object/show.js';
import { badValues, missingPath } from '../../rules/gitops.js';
import { notRendered } from '../../rules/rendering.js';
import { describeAbsent } from '../absent.js';
import { isChart } from '../chart-folder.js';
import { type Declared, writtenIn } from '../declared.js';
import type { Surroundings } from '../tool.js';
import { childOf, isWithin, type Tree } from '../tree.js';
import { artifactOf, declarationOf } from './artifact.js';
import { Obstacle } from './obstacle.js';
import { securePath } from './paths.js';
import { type Reference, sourceOf } from './references.js';
import { addressInRepository, chartAddressOf, openSource } from './source-address.js';
import { isUnknown, whyUnknown } from './unknown-text.js';

export interface Chart {
  tree: Tree;
  /** Of its folder or its archive. */
  path: string;
  defaults?: Written[];
  inputs: string[];
  uses: Declared[];
}

export function chartKindsOf({ field }: Reference): readonly string[] {
  return field.includes('chartRef')
    ? ['OCIRepository', 'HelmChart', 'ExternalArtifact']
    : ['HelmRepository', 'GitRepository', 'Bucket'];
}

/**
 * @param reference is that of a HelmRelease or a HelmChart
 * @throws Obstacle
 */
export async function chartOf(reference: Reference, surroundings: Surroundings): Promise<Chart> {
  const { holder, kind, field } = reference;
  const kinds = chartKindsOf(reference);
  const template = holder.written.at(...field.slice(0, -1));
  if (kinds.includes(kind) && ['GitRepository', 'Bucket', 'ExternalArtifact'].includes(kind))
    return chartInArtifact(reference, kind === 'ExternalArtifact' ? undefined : template, surroundings);

  const source = declarationOf(reference, kinds, surroundings);
  if (kind === 'HelmChart') {
    const inner = sourceOf(source);
    if (!inner) throw new Obstacle(notRendered, 'its HelmChart has no sourceRef');
    const chart = await chartOf(inner, surroundings);
    return { ...chart, uses: [source, ...chart.uses] };
  }
  if (kind === 'OCIRepository') {
    const address = chartAddressOf(source);
    const { tree, path } = await openSource(source, address, surroundings);
    return { tree, path: address.kind === 'chart' ? path : chartAtTopOf(tree), inputs: [], uses: [source] };
  }
  const address = addressInRepository(source, template);
  const { tree, path } = await openSource(source, address, surroundings, [
    template.at('version'),
    template.at('chart'),
  ]);
  return { tree, path, uses: [source], ...valuesFilesOf(holder, template, tree, path, surroundings) };
}

/** An artifact is read as a chart's archive, which has one folder at its top. */
function chartAtTopOf(tree: Tree): string {
  const path = tree.namesIn('').find((folder) => isChart(tree, folder));
  if (path === undefined) throw new Obstacle(missingPath, 'the artifact has no folder with a Chart.yaml at its top');
  return path;
}

async function chartInArtifact(
  reference: Reference,
  template: Written | undefined,
  surroundings: Surroundings,
): Promise<Chart> {
  const { holder } = reference;
  const { tree, uses, inputs = [], gaps } = await artifactOf(reference, surroundings);
  if (!template) return { tree, path: chartAtTopOf(tree), inputs, uses };
  const path = securePath(stringAt(template.value, 'chart'));
  if (isUnknown(holder, path)) throw new Obstacle(notRendered, whyUnknown('its chart', holder, path));
  const gap = gaps?.find(({ folder }) => isWithin(path, folder));
  if (gap) throw gap.obstacle;
  const unfetched = tree.unfetched?.(path);
  if (unfetched) throw new Obstacle(notRendered, unfetched.reason);
  const kind = tree.kindAt(path);
  if (kind !== 'file' && !isChart(tree, path)) {
    const message = kind
      ? describeAbsent(tree, 'file', childOf(path, 'Chart.yaml'))
      : describeAbsent(tree, 'chart', path);
    throw new Obstacle(missingPath, message, template.at('chart'));
  }
  return { tree, path, uses, ...valuesFilesOf(holder, template, tree, '', surroundings) };
}

/** @param start is the folder or the archive where their paths start */
function valuesFilesOf(
  holder: Declared,
  template: Written,
  outer: Tree,
  start: string,
  { unpack }: Surroundings,
): Pick<Chart, 'defaults' | 'inputs'> {
  const files = [template.at('valuesFile'), ...template.at('valuesFiles').items()].filter(({ value }) => value);
  if (files.length === 0 || (files.length === 1 && securePath(`${files[0]?.value}`) === 'values.yaml'))
    return { inputs: [] };
  const [tree, base] = outer.kindAt(start) === 'file' ? [unpack(outer, start), ''] : [outer, start];
  // Helm tells what is wrong with the archive.
  if (!tree) return { inputs: [] };
  const [defaults, inputs]: [Written[], string[]] = [[], []];
  for (const file of files) {
    if (typeof file.value !== 'string')
      throw new Obstacle(missingPath, `expected a path, but found ${typeName(file.value)}`, file);
    const path = childOf(base, securePath(file.value));
    if (isUnknown(holder, path)) throw new Obstacle(notRendered, whyUnknown('a file of its values', holder, path));
    const unfetched = tree.unfetched?.(path);
    if (unfetched) throw new Obstacle(notRendered, unfetched.reason, file);
    if (!tree.kindAt(path) && valueAt(template.value, 'ignoreMissingValuesFiles') === true) continue;
    if (tree.kindAt(path) !== 'file') throw new Obstacle(missingPath, describeAbsent(tree, 'file', path), file);
    const documents = writtenIn(tree.read(path));
    const [values = new Written({})] = documents ?? [];
    if (!documents || !isObject(values.value)) throw new Obstacle(badValues, `${show(path)} is no map in YAML`, file);
    defaults.push(values);
    inputs.push(tree.nameOf(path).real);
  }
  return { defaults: defaults.length > 0 ? defaults : [new Written({})], inputs };
}
