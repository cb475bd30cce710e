// The fields of a kustomization, and of a built-in plugin's config, that name files and folders.
import { isObject, type Json } from '../../object/json.js';

/**
 * `plugin`: the config of a generator, transformer or validator. `content`: what a generator copies. `data`: any other file
 * that holds no objects.
 */
export type Role = 'resource' | 'plugin' | 'content' | 'data';

export interface Mention {
  role: Role;
  /** A path, a URL or inline YAML. */
  target: string;
}

const GENERATORS = ['configMapGenerator', 'secretGenerator'];

export function mentionsOfKustomization(kustomization: Json): Mention[] {
  const generators = fieldsOf([kustomization], ...GENERATORS);
  const withPaths = fieldsOf([kustomization], 'patches', 'patchesJson6902', 'replacements', 'openapi');
  return [
    ...inRole('resource', fieldsOf([kustomization], 'resources', 'bases', 'components')),
    ...inRole('plugin', fieldsOf([kustomization], 'generators', 'transformers', 'validators')),
    ...inRole('content', sourcesOf(generators)),
    ...inRole('data', [
      ...fieldsOf([kustomization], 'crds', 'configurations', 'patchesStrategicMerge', 'patches'),
      ...fieldsOf(withPaths, 'path'),
      ...fieldsOf(helmChartsOf(kustomization), 'valuesFile', 'additionalValuesFiles', 'values'),
    ]),
  ];
}

export function mentionsOfPlugin(config: Json): Mention[] {
  const configs = [config, ...fieldsOf([config], 'items')];
  const paths = fieldsOf([...configs, ...fieldsOf(configs, 'replacements')], 'path', 'paths', 'targetFilePath');
  return [...inRole('data', paths), ...inRole('content', sourcesOf(configs))];
}

export function helmChartsOf(kustomization: Json): Json[] {
  return fieldsOf([kustomization], 'helmCharts', 'helmChartInflationGenerator');
}

/** Where Kustomize keeps the charts of `helmCharts`. */
export function chartHomeOf(kustomization: Json): string {
  return textOf(fieldsOf([kustomization], 'helmGlobals')[0] ?? null, 'chartHome') || 'charts';
}

export function textOf(map: Json, field: string): string {
  return fieldsOf([map], field).find((value) => typeof value === 'string') ?? '';
}

function sourcesOf(generators: Json[]): Json[] {
  const files = fieldsOf(generators, 'files').map((file) =>
    typeof file === 'string' ? file.slice(file.indexOf('=') + 1) : file,
  );
  return [...files, ...fieldsOf(generators, 'envs', 'env')];
}

/** The values of these fields, with lists flattened. Kustomize ignores the case of a field's name. */
function fieldsOf(maps: Json[], ...names: string[]): Json[] {
  const wanted = names.map((name) => name.toUpperCase());
  return maps
    .flatMap((map) => (isObject(map) ? Object.entries(map) : []))
    .flatMap(([name, value]) => (wanted.includes(name.toUpperCase()) ? value : []))
    .filter((value) => value !== undefined && value !== null);
}

function inRole(role: Role, values: Json[]): Mention[] {
  return values.flatMap((target) => (typeof target === 'string' && target !== '' ? { role, target } : []));
}
