// Finds the chart of a HelmRelease, and the files that stand in for its values.yaml.
import { Written } from '../../manifest/written.js';
import { isObject, stringAt, valueAt } from '../../object/json.js';
import { show, typeName } from '../../object/show.js';
import { badValues, missingPath } from '../../rules/gitops.js';
import { notRendered } from '../../rules/rendering.js';
import { describeAbsent } from '../absent.js';
import { withoutCredentials } from '../addresses.js';
import { isChart } from '../chart-folder.js';
import { chartInMirror } from '../chart-mirror.js';
import { type Declared, writtenIn } from '../declared.js';
import type { Surroundings } from '../tool.js';
import { childOf, isWithin, type Tree } from '../tree.js';
import { artifactOf, declarationOf } from './artifact.js';
import { Obstacle } from './obstacle.js';
import { securePath } from './paths.js';
import { type Reference, sourceOf } from './references.js';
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
  const name = stringAt(template.value, 'chart');
  if (kinds.includes(kind) && ['GitRepository', 'Bucket', 'ExternalArtifact'].includes(kind))
    return chartInArtifact(reference, kind === 'ExternalArtifact' ? undefined : template, surroundings);

  const source = declarationOf(reference, kinds, surroundings);
  if (kind === 'HelmChart') {
    const inner = sourceOf(source);
    if (!inner) throw new Obstacle(notRendered, 'its HelmChart has no sourceRef');
    const chart = await chartOf(inner, surroundings);
    return { ...chart, uses: [source, ...chart.uses] };
  }
  const url = stringAt(source.object, 'spec', 'url').replace(/\/+$/, '');
  if (kind === 'OCIRepository') {
    const version = ['semver', 'tag'].map((key) => stringAt(source.object, 'spec', 'ref', key)).find(Boolean);
    return { ...(await mirrored(source, url, '', version ?? '', surroundings)), inputs: [], uses: [source] };
  }
  const { tree, path } = await mirrored(source, url, name, stringAt(template.value, 'version'), surroundings);
  return { tree, path, uses: [source], ...valuesFilesOf(holder, template, tree, path) };
}

async function chartInArtifact(
  reference: Reference,
  template: Written | undefined,
  surroundings: Surroundings,
): Promise<Chart> {
  const { holder } = reference;
  const { tree, uses, inputs = [], gaps } = await artifactOf(reference, surroundings);
  if (!template) {
    // The artifact is read as a chart's archive, which has one folder at its top.
    const path = tree.namesIn('').find((folder) => isChart(tree, folder));
    if (path === undefined) throw new Obstacle(missingPath, 'the artifact has no folder with a Chart.yaml at its top');
    return { tree, path, inputs, uses };
  }
  const path = securePath(stringAt(template.value, 'chart'));
  if (isUnknown(holder, path)) throw new Obstacle(notRendered, whyUnknown('its chart', holder, path));
  const gap = gaps?.find(({ folder }) => isWithin(path, folder)) ?? tree.unfetched?.(path);
  if (gap) throw new Obstacle(notRendered, gap.reason);
  const kind = tree.kindAt(path);
  if (kind !== 'file' && !isChart(tree, path)) {
    const message = kind
      ? describeAbsent(tree, 'file', childOf(path, 'Chart.yaml'))
      : describeAbsent(tree, 'chart', path);
    throw new Obstacle(missingPath, message, template.at('chart'));
  }
  return { tree, path, uses, ...valuesFilesOf(holder, template, tree, '') };
}

/** @param name is empty if the URL is that of the chart itself */
async function mirrored(
  source: Declared,
  url: string,
  name: string,
  version: string,
  { open }: Surroundings,
): Promise<{ tree: Tree; path: string }> {
  if (!url) throw new Obstacle(notRendered, `its ${source.id.kind} has no url`);
  const whole = name ? `${url}/${name}` : url;
  const cut = whole.lastIndexOf('/');
  const own = await open({ url: whole }, source);
  const parent = await open({ url: whole.slice(0, cut) }, source);
  const path = parent.tree && chartInMirror(parent.tree, whole.slice(cut + 1), version);
  if (parent.tree && path !== undefined) return { tree: parent.tree, path };
  if (own.tree && isChart(own.tree, '')) return { tree: own.tree, path: '' };
  const reason = parent.tree || own.tree ? undefined : name ? (await open({ url }, source)).reason : own.reason;
  throw new Obstacle(
    notRendered,
    reason ?? `the mirror of ${withoutCredentials(url)} lacks this chart, or this version of it`,
  );
}

/** @param base is where their paths start */
function valuesFilesOf(
  holder: Declared,
  template: Written,
  tree: Tree,
  base: string,
): Pick<Chart, 'defaults' | 'inputs'> {
  const files = [template.at('valuesFile'), ...template.at('valuesFiles').items()].filter(({ value }) => value);
  if (files.length === 0 || (files.length === 1 && securePath(`${files[0]?.value}`) === 'values.yaml'))
    return { inputs: [] };
  if (tree.kindAt(base) === 'file')
    throw new Obstacle(notRendered, 'its valuesFiles lie in an archive; unpack the chart in the mirror');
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
