// What a kustomization, or the config of a built-in plugin, does to its objects, in Kustomize's order.
import type { Written } from '../../manifest/written.js';
import { NOTHING, option, optionText } from './editing.js';
import type { Folder } from './folder.js';
import { generatorStep } from './generators.js';
import { patchSteps, strategicMergeSteps } from './patches.js';
import { replacementSteps } from './replacements.js';
import { kindOf, type Resource, type Step } from './resource.js';
import {
  affixStep,
  type FieldSpec,
  fieldSpecsIn,
  imageStep,
  metadataSpecs,
  namespaceStep,
  pairsStep,
  replicasStep,
  selectorSpecs,
} from './transformers.js';

export function generatorStepsOf(kustomization: Written, folder: Folder): Step[] {
  const defaults = option(kustomization, 'generatorOptions');
  return (['ConfigMap', 'Secret'] as const).flatMap((kind) =>
    option(kustomization, `${kind}Generator`)
      .items()
      .map((config) => generatorStep(kind, config, defaults, folder, [])),
  );
}

export function transformerStepsOf(kustomization: Written, folder: Folder): Step[] {
  const field = (name: string): Written => option(kustomization, name);
  const each = (name: string, steps: (entry: Written) => Step | Step[]): Step[] => field(name).items().flatMap(steps);
  return [
    ...each('patchesStrategicMerge', (entry) => strategicMergeSteps(entry, folder, [])),
    // Kustomize once took a list of paths here.
    ...each('patches', (entry) =>
      (typeof entry.value === 'string' ? strategicMergeSteps : patchSteps)(entry, folder, []),
    ),
    ...namespaceStep(field('namespace'), []),
    ...affixStep(field('namePrefix'), 'prefix', []),
    ...affixStep(field('nameSuffix'), 'suffix', []),
    ...each('labels', (entry) => pairsStep(option(entry, 'pairs'), labelSpecsOf(entry), [])),
    ...pairsStep(field('commonLabels'), [...metadataSpecs('labels', true), ...selectorSpecs()], []),
    ...pairsStep(field('commonAnnotations'), metadataSpecs('annotations', true), []),
    ...each('patchesJson6902', (entry) => patchSteps(entry, folder, [])),
    ...each('replicas', (entry) => replicasStep(entry, [])),
    ...[...each('images', (entry) => imageStep(entry, [])), ...each('imageTags', (entry) => imageStep(entry, []))],
    ...replacementSteps(field('replacements'), folder, []),
  ];
}

function labelSpecsOf(entry: Written): FieldSpec[] {
  const inSelectors = option(entry, 'includeSelectors').value === true;
  return [
    ...fieldSpecsIn(option(entry, 'fields')),
    ...metadataSpecs('labels', inSelectors || option(entry, 'includeTemplates').value === true),
    ...(inSelectors ? selectorSpecs() : []),
  ];
}

/** @param folder is that of the kustomization that runs the plugin */
export function pluginStepsOf(plugin: Resource, folder: Folder): Step[] {
  const { written: config, inputs } = plugin;
  const field = (name: string): Written => option(config, name);
  const specs = fieldSpecsIn(field('fieldSpecs'));
  const isForNames = field('fieldSpecs')
    .items()
    .some((spec) => optionText(spec, 'path') === 'metadata/name');
  const forNames = (steps: Step[]): Step[] =>
    steps.map(
      (step) => (resources) =>
        resources.flatMap((one) => (isForNames && specs.some(({ matches }) => matches(one)) ? step([one]) : one)),
    );
  switch (kindOf(plugin)) {
    case 'ConfigMapGenerator':
      return [generatorStep('ConfigMap', config, NOTHING, folder, inputs)];
    case 'SecretGenerator':
      return [generatorStep('Secret', config, NOTHING, folder, inputs)];
    case 'PatchTransformer':
    case 'PatchJson6902Transformer':
      return patchSteps(config, folder, inputs);
    case 'PatchStrategicMergeTransformer':
      return [...field('paths').items(), field('patches')].flatMap((one) => strategicMergeSteps(one, folder, inputs));
    case 'NamespaceTransformer':
      return namespaceStep(config.at('metadata', 'namespace'), inputs, field('unsetOnly').value === true);
    case 'PrefixTransformer':
    case 'SuffixTransformer':
    case 'PrefixSuffixTransformer':
      return forNames([
        ...affixStep(field('prefix'), 'prefix', inputs),
        ...affixStep(field('suffix'), 'suffix', inputs),
      ]);
    case 'LabelTransformer':
      return pairsStep(field('labels'), specs, inputs);
    case 'AnnotationsTransformer':
      return pairsStep(field('annotations'), specs, inputs);
    case 'ReplicaCountTransformer':
      return [replicasStep(field('replica'), inputs)];
    case 'ImageTagTransformer':
      return [imageStep(field('imageTag'), inputs)];
    case 'ReplacementTransformer':
      return replacementSteps(field('replacements'), folder, inputs);
    default:
      return [];
  }
}
