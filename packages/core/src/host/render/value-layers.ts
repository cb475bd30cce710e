// The values of a build, layer by layer: where one is written, and whether it is known.
import type { BuildFailure, ChartBuild } from '../../delivery/builds.js';
import { writtenIn } from '../../delivery/declared.js';
import { mergedValues } from '../../delivery/merge-values.js';
import { onlyPlace } from '../../delivery/trace/alignment.js';
import { splitAtPlaceholders } from '../../manifest/open-text.js';
import type { Unknowns } from '../../manifest/unknowns.js';
import { type Place, Written } from '../../manifest/written.js';
import { type FieldPath, formatPath, valueIn } from '../../object/field-path.js';
import { isObject, type Json, type JsonObject } from '../../object/json.js';
import { VALUES_FILE } from '../paths.js';
import type { Chart } from './chart.js';
import type { Action } from './failed-actions.js';
import type { Refusal } from './schema-refusals.js';

export function hasPlaceholder(value: Json | undefined, unknowns: Unknowns = {}): boolean {
  const { isPlaceholder } = unknowns;
  if (!isPlaceholder || value === null) return false;
  if (typeof value === 'object')
    return Object.entries(value)
      .flat()
      .some((part) => hasPlaceholder(part, unknowns));
  return typeof value === 'string' && splitAtPlaceholders(value, isPlaceholder).length > 1;
}

export function failureOf(refusal: Refusal, chart: Chart, build: ChartBuild): BuildFailure {
  const { unknowns = {} } = build;
  const given = [...build.values, ...settingsOf(build)];
  const layers = [...(build.defaults ?? ownValuesOf(chart)), ...given];
  const values = mergedValues(layers.map(({ value }) => value));
  const field = pathOf([...prefixOf(refusal, chart, values), ...refusal.keys], values);
  const { cause, reason } = refusal;
  const holderOf = (path: FieldPath, among: Written[]): Written | undefined =>
    path.length > 0 ? among.findLast(({ value }) => isWritten(path, value ?? null)) : undefined;
  const holder = holderOf(field, layers);
  const place = holder?.placeOf(field) ?? (holder ? undefined : holderOf(field.slice(0, -1), given)?.placeOf(field));
  const value = valueIn(field, values);
  const isFinal = given.some((layer) => layer === holder) && Boolean(value) && !isObject(value);
  const isUnknown = hasPlaceholder(cause === 'additional' ? refusal.keys : value, unknowns);
  const doubt = isUnknown
    ? 'it holds a variable whose value is not known'
    : cause === 'additional' || isFinal
      ? undefined
      : unknowns.mayBeCompleted;
  const message = `the chart's schema refuses ${field.length > 0 ? formatPath(field) : 'the values'}: ${reason}`;
  return { message: doubt ? `${message}; ${doubt}` : message, isCertain: !doubt, place, refusedValue: field };
}

/** The one given value that the actions read, or else that their nearest conditions read. */
export function placeOfCause(failed: readonly Action[], stderr: string, build: ChartBuild): Place | undefined {
  const given = [...build.values, ...settingsOf(build)];
  const template = [...stderr.matchAll(/\S+\/templates\//g)].at(-1)?.[0] ?? '';
  const subcharts = [...template.matchAll(/\/charts\/([^/]+)/g)].map(([, name = '']) => name);
  const placeOf = (keys: readonly string[]): Place | undefined => {
    const path = keys[0] === 'global' ? keys : [...subcharts, ...keys];
    const holder = given.findLast(({ value }) => isWritten(path, value ?? null));
    if (holder || keys.length < 2) return holder?.placeOf(path);
    // A scalar where the chart expects a map is the cause too.
    const outer = mergedValues(given.map(({ value }) => value));
    return isObject(valueIn(path.slice(0, -1), outer)) ? undefined : placeOf(keys.slice(0, -1));
  };
  const places = failed.flatMap(({ text, conditions }) => {
    const reader = [text, conditions.at(-1)].find((one) => one?.includes('.Values.')) ?? '';
    return [...reader.matchAll(/\.Values\.([\w.]+)/g)].flatMap(([, keys = '']) => placeOf(keys.split('.')) ?? []);
  });
  return onlyPlace(places);
}

/** A null counts, since it takes a default away. */
function isWritten(path: FieldPath, whole: Json): boolean {
  const [parent, key] = [valueIn(path.slice(0, -1), whole), path.at(-1)];
  return typeof parent === 'object' && parent !== null && Object.hasOwn(parent, String(key));
}

function ownValuesOf(chart: Chart): Written[] {
  const file = chart.fileOf(VALUES_FILE);
  return (file && writtenIn(file.tree.read(file.path))) || [];
}

function settingsOf({ settings = [] }: ChartBuild): Written[] {
  return settings.map(({ name, value }) => {
    const steps = [...name.matchAll(/\[(\d+)\]|((?:[^.[\\]|\\.)+)/g)];
    const nested = steps.reduceRight<Json>(
      (inner, [, index, key = '']) =>
        index ? Object.assign([], { [index]: inner }) : { [key.replace(/\\(.)/g, '$1')]: inner },
      value.value ?? null,
    );
    return new Written(nested, () => value.placeOf([]));
  });
}

/** Helm names a subchart without those above it. */
function prefixOf({ chart: name }: Refusal, chart: Chart, values: JsonObject): string[] {
  if (name === chart.name) return [];
  const known = chart.subchartKeys.find((keys) => keys.at(-1) === name);
  const parent = Object.keys(values).find((key) => isWritten([key, name], values));
  return known ?? (parent === undefined || Object.hasOwn(values, name) ? [name] : [parent, name]);
}

function pathOf(keys: readonly string[], values: Json): FieldPath {
  const path: (string | number)[] = [];
  for (const key of keys) path.push(Array.isArray(valueIn(path, values)) ? Number(key) : key);
  return path;
}
