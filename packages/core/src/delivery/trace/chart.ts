// Finds where the values of a chart's output are written.
import type { Tracer } from '../../manifest/written.js';
import { getOrCreate } from '../../object/maps.js';
import type { ChartBuild } from '../builds.js';
import { Folder, type Reach } from './folder.js';
import { replayed } from './kustomization.js';
import { ChartRelease } from './release.js';
import type { Step } from './resource.js';
import { transformerStepsOf } from './steps.js';
import { layered, withSetting } from './values.js';

export type TracedChart = Pick<
  ChartBuild,
  'tree' | 'chart' | 'release' | 'defaults' | 'values' | 'settings' | 'postRenderers'
>;

const prepared = new WeakMap<TracedChart, { release: ChartRelease; steps: Step[] }>();

/**
 * Its traces name no inputs, since any file of a chart may have a say in any object.
 * @param template is its path in the chart, with a subchart under its alias. Default: any
 */
export function traceChart(build: TracedChart, template?: string, reach?: Reach): Tracer {
  return (object) => {
    const { release, steps } = getOrCreate(prepared, build, () => prepare(build, reach));
    const trace = replayed(object, release.finderFor(object, template), steps);
    return trace && { ...trace, wasGiven: (text) => givenTextOf(build).includes(JSON.stringify(text).slice(1, -1)) };
  };
}

function givenTextOf({ defaults = [], values, settings = [], postRenderers = [] }: TracedChart): string {
  const documents = [...defaults, ...values, ...postRenderers].map(({ value }) => value);
  return JSON.stringify([documents, settings.map(({ name, value }) => [name, value.value])]);
}

function prepare(build: TracedChart, reach: Reach | undefined): { release: ChartRelease; steps: Step[] } {
  const { tree, chart, defaults, values, settings = [], postRenderers = [] } = build;
  const top = new Folder(tree, '', reach);
  const release = new ChartRelease(top.chartAt(chart || '.'), build.release, (own) =>
    layered([...(defaults?.length ? defaults : [own]), settings.reduce(withSetting, layered(values))]),
  );
  return { release, steps: postRenderers.flatMap((kustomization) => transformerStepsOf(kustomization, top)) };
}
