// The fields of a kustomization, and of a built-in plugin's config, that name files and folders.
import type { FieldPath } from '../../object/field-path.js';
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
  at: FieldPath;
}

/** A value of a kustomization or a config, and the way to it. */
export interface Field {
  value: Json;
  at: FieldPath;
}

const GENERATORS = ['configMapGenerator', 'secretGenerator'];
const VALUES_FILES = ['valuesFile', 'additionalValuesFiles'];

export function mentionsOfKustomization(kustomization: Json): Mention[] {
  const top = [{ value: kustomization, at: [] }];
  const withPaths = fieldsOf(top, 'patches', 'patchesJson6902', 'replacements', 'openapi');
  return [
    ...inRole('resource', fieldsOf(top, 'resources', 'bases', 'components')),
    ...inRole('plugin', fieldsOf(top, 'generators', 'transformers', 'validators')),
    ...inRole('content', sourcesOf(fieldsOf(top, ...GENERATORS))),
    ...inRole('data', [
      ...fieldsOf(top, 'crds', 'configurations', 'patchesStrategicMerge', 'patches'),
      ...fieldsOf(withPaths, 'path'),
      ...fieldsOf(helmChartsOf(kustomization), ...VALUES_FILES, 'values'),
    ]),
  ];
}

export function mentionsOfPlugin(config: Json): Mention[] {
  const top = [{ value: config, at: [] }];
  const configs = [...top, ...fieldsOf(top, 'items')];
  const withPaths = [...configs, ...fieldsOf(configs, 'replacements')];
  const paths = fieldsOf(withPaths, 'path', 'paths', 'targetFilePath', ...VALUES_FILES);
  return [...inRole('data', paths), ...inRole('content', sourcesOf(configs))];
}

/** It is no path, and may hold a secret. */
export function isInline({ target }: Mention): boolean {
  return /\n|^\s*[[{]|: /.test(target);
}

export function helmChartsOf(kustomization: Json): Field[] {
  return fieldsIn(kustomization, 'helmCharts', 'helmChartInflationGenerator');
}

export function isChartGenerator(config: Json): boolean {
  return isBuiltIn(config) && textOf(config, 'kind') === 'HelmChartInflationGenerator';
}

export function isBuiltIn(config: Json): boolean {
  return textOf(config, 'apiVersion') === 'builtin';
}

/** Whether a plugin's config is for none of Kustomize's own. A list of configs is for no plugin. */
export function isForeign(config: Json): boolean {
  return !isBuiltIn(config) && textOf(config, 'apiVersion') !== '' && textOf(config, 'kind') !== 'List';
}

/** Where Kustomize keeps a chart of `helmCharts` or of a generator, in steps from the kustomization's folder. */
export function chartFolderOf(chart: Json, kustomization: Json): string[] {
  const globals = isChartGenerator(chart) ? null : (fieldsIn(kustomization, 'helmGlobals')[0]?.value ?? null);
  const home = textOf(chart, 'chartHome') || textOf(globals, 'chartHome') || 'charts';
  const [name, version] = [textOf(chart, 'name', 'chartName'), textOf(chart, 'version', 'chartVersion')];
  return version && textOf(chart, 'repo', 'chartRepoUrl') ? [home, `${name}-${version}`, name] : [home, name];
}

export function textOf(map: Json, ...names: string[]): string {
  const values = fieldsIn(map, ...names).map(({ value }) => value);
  return values.find((value) => typeof value === 'string') ?? '';
}

export function fieldsIn(map: Json, ...names: string[]): Field[] {
  return fieldsOf([{ value: map, at: [] }], ...names);
}

/** The values of these fields, with lists flattened. Kustomize ignores the case of a field's name. */
export function fieldsOf(maps: readonly Field[], ...names: string[]): Field[] {
  const wanted = names.map((name) => name.toUpperCase());
  const fields = maps.flatMap(({ value: map, at }) =>
    Object.entries(isObject(map) ? map : {}).flatMap(([name, value = null]): Field[] => {
      if (!wanted.includes(name.toUpperCase())) return [];
      if (!Array.isArray(value)) return [{ value, at: [...at, name] }];
      return value.map((item, index) => ({ value: item, at: [...at, name, index] }));
    }),
  );
  return fields.filter(({ value }) => value !== null);
}

function sourcesOf(generators: Field[]): Field[] {
  const files = fieldsOf(generators, 'files').map(({ value, at }) => ({
    value: typeof value === 'string' ? value.slice(value.indexOf('=') + 1) : value,
    at,
  }));
  return [...files, ...fieldsOf(generators, 'envs', 'env')];
}

function inRole(role: Role, fields: Field[]): Mention[] {
  return fields.flatMap(({ value, at }) =>
    typeof value === 'string' && value !== '' ? { role, target: value, at } : [],
  );
}
