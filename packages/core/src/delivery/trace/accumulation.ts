// Gathers a kustomization's objects as Kustomize does, each with the places of its values. The output is what counts:
// this only tells where to look.
import { KUSTOMIZATION_NAMES } from '../../manifest/recognize.js';
import type { Written } from '../../manifest/written.js';
import { getOrCreate } from '../../object/maps.js';
import type { Tree } from '../tree.js';
import { NOTHING, option, optionText, textOf } from './editing.js';
import { documentsOf, type Folder, inputsOf } from './folder.js';
import { inflatedChart } from './inflation.js';
import { inlineIn, objectsIn } from './patches.js';
import type { ChartRelease } from './release.js';
import { kindOf, type Resource, resourceOf, type Step } from './resource.js';
import { generatorStepsOf, pluginStepsOf, transformerStepsOf } from './steps.js';

/** A chart or a remote base, whose objects only the output shows. */
export interface Unseen {
  chart?(): ChartRelease;
  /** What has been done to them since. */
  steps: readonly Step[];
}

export interface Accumulation {
  resources: readonly Resource[];
  unseen: readonly Unseen[];
}

type Stage = (before: Accumulation) => Accumulation;

const EMPTY: Accumulation = { resources: [], unseen: [] };
const UNSEEN: Accumulation = { resources: [], unseen: [{ steps: [] }] };

/** By folder. Bases and components serve many builds. */
const known = new WeakMap<Tree, Map<string, { stage: Stage; alone?: Accumulation }>>();

/** @param standIn is read in place of the folder's own kustomization */
export function accumulate(folder: Folder, standIn?: Written): Accumulation {
  if (standIn) return stageOf(folder, standIn)(EMPTY);
  const entry = entryOf(folder);
  entry.alone ??= entry.stage(EMPTY);
  return entry.alone;
}

function entryOf(folder: Folder): { stage: Stage; alone?: Accumulation } {
  const entries = getOrCreate(known, folder.tree, () => new Map());
  return getOrCreate(entries, folder.path, () => {
    // A folder that includes itself finds this.
    entries.set(folder.path, { stage: (before) => before });
    return { stage: stageOf(folder) };
  });
}

function stageOf(folder: Folder, standIn?: Written): Stage {
  const file = KUSTOMIZATION_NAMES.map((name) => folder.fileAt(name)).find(Boolean);
  const kustomization = standIn ?? (file && documentsOf(file)[0]) ?? NOTHING;
  const listed = (...names: string[]): Written[] => names.flatMap((name) => option(kustomization, name).items());
  const plugins = (name: string): Resource[] =>
    listed(name).flatMap(
      (entry) =>
        gathered(entry, folder)?.resources ?? objectsIn(inlineIn(entry).documents).map((one) => resourceOf(one, [])),
    );
  const generators = plugins('generators');
  const chartHome = optionText(option(kustomization, 'helmGlobals'), 'chartHome');
  const charts = [
    ...listed('helmCharts').map((config) => inflatedChart(config, chartHome, folder)),
    ...generators
      .filter((plugin) => kindOf(plugin) === 'HelmChartInflationGenerator')
      .map(({ written }) => inflatedChart(written, optionText(written, 'chartHome'), folder)),
  ];
  const own = file ? inputsOf(file) : [];
  const stages = [
    adding(listed('resources', 'bases').map((entry) => gathered(entry, folder) ?? UNSEEN)),
    generating([
      ...generatorStepsOf(kustomization, folder),
      ...generators.flatMap((one) => pluginStepsOf(one, folder)),
    ]),
    adding([{ resources: [], unseen: charts.map((chart) => ({ chart, steps: [] })) }]),
    adding(listed('helmChartInflationGenerator').map(() => UNSEEN)),
    ...listed('components').map(({ value }) => {
      const component = folder.folderAt(textOf(value));
      return component ? entryOf(component).stage : adding([UNSEEN]);
    }),
    transforming([
      ...transformerStepsOf(kustomization, folder),
      ...plugins('transformers').flatMap((plugin) => pluginStepsOf(plugin, folder)),
      (resources): Resource[] => resources.map((one) => ({ ...one, inputs: [...one.inputs, ...own] })),
    ]),
  ];
  return (before) => stages.reduce((all, stage) => stage(all), before);
}

function gathered(entry: Written, folder: Folder): Accumulation | undefined {
  const file = folder.load(entry);
  if (file) return { resources: objectsIn(file.documents).map((one) => resourceOf(one, file.inputs)), unseen: [] };
  const base = folder.folderAt(textOf(entry.value));
  return base && accumulate(base);
}

function adding(more: readonly Accumulation[]): Stage {
  return (before) => ({
    resources: [before, ...more].flatMap(({ resources }) => resources),
    unseen: [before, ...more].flatMap(({ unseen }) => unseen),
  });
}

function generating(steps: readonly Step[]): Stage {
  return ({ resources, unseen }) => ({ resources: afterSteps(resources, steps), unseen });
}

function transforming(steps: readonly Step[]): Stage {
  return ({ resources, unseen }) => ({
    resources: afterSteps(resources, steps),
    unseen: unseen.map((one) => ({ ...one, steps: [...one.steps, ...steps] })),
  });
}

export function afterSteps(resources: readonly Resource[], steps: readonly Step[]): readonly Resource[] {
  return steps.reduce((all, step) => step(all), resources);
}
