// Kustomize's replacements. A value that one copies stands where its source is written.
import type { Written } from '../../manifest/written.js';
import { goPattern } from '../../object/go-pattern.js';
import { valueAt } from '../../object/json.js';
import { EACH, edited, found, option, optionText, type Route, textOf } from './editing.js';
import type { Folder } from './folder.js';
import { forEach, type Resource, type Step, selectorOf } from './resource.js';
import { inPlaceOf } from './transformers.js';

const DEFAULT_FIELD = 'metadata.name';
const PATH_STEP = /\[[^\]]*\]|(?:\\\.|[^.])+/g;

export function replacementSteps(list: Written, folder: Folder, inherited: readonly string[]): Step[] {
  return list.items().flatMap((entry) => {
    const { documents = [entry], inputs = [] } = folder.load(option(entry, 'path')) ?? {};
    const all = documents.flatMap((one) => (Array.isArray(one.value) ? one.items() : one));
    return all.map((replacement) => stepOf(replacement, [...inherited, ...inputs]));
  });
}

function stepOf(replacement: Written, inputs: readonly string[]): Step {
  const source = option(replacement, 'source');
  const isSource = selectorIn(source);
  return (resources) => {
    const from = source.value === undefined ? undefined : resources.find(isSource);
    const whole = from
      ? found(from.written, routeOf(optionText(source, 'fieldPath') || DEFAULT_FIELD))
      : found(option(replacement, 'sourceValue'), []);
    if (!whole) return resources;
    const { delimiter, index } = splittingOf(source);
    const value = delimiter ? whole.as(textOf(whole.value).split(delimiter)[index]) : whole;
    return option(replacement, 'targets')
      .items()
      .reduce((all, target) => forEach(copier(value, target), [...inputs, ...(from?.inputs ?? [])])(all), resources);
  };
}

function copier(value: Written, target: Written): (resource: Resource) => Written {
  const isSelected = selectorIn(option(target, 'select'));
  const rejections = option(target, 'reject').items().map(selectorIn);
  const paths = option(target, 'fieldPaths').items();
  const routes = (paths.length > 0 ? paths.map((path) => textOf(path.value)) : [DEFAULT_FIELD]).map(routeOf);
  const creates = option(option(target, 'options'), 'create').value === true;
  const { delimiter, index } = splittingOf(target);
  const put = (old: Written, path: Written | undefined): Written => {
    if (old.value === undefined) return creates && path ? inPlaceOf(path, value) : old;
    if (!delimiter) return inPlaceOf(old, value);
    const parts = textOf(old.value).split(delimiter);
    parts.splice(Math.max(index, 0), index < 0 ? 0 : 1, textOf(value.value));
    return inPlaceOf(old, value.as(parts.join(delimiter)));
  };
  return (resource) =>
    isSelected(resource) && !rejections.some((isRejected) => isRejected(resource))
      ? routes.reduce(
          (whole, route, at) => edited(whole, route, (old) => put(old, paths[at]), creates ? paths[at] : undefined),
          resource.written,
        )
      : resource.written;
}

function selectorIn(selector: Written): (resource: Resource) => boolean {
  return selectorOf(selector, (names) => names);
}

function splittingOf(config: Written): { delimiter: string; index: number } {
  const options = option(config, 'options');
  return { delimiter: optionText(options, 'delimiter'), index: Number(optionText(options, 'index')) };
}

/** As in `spec.containers.[name=web].env.0.value`. */
function routeOf(path: string): Route {
  return (path.match(PATH_STEP) ?? []).map((step): Route[number] => {
    if (step === '*') return EACH;
    if (/^\d+$/.test(step)) return (_, index) => index === Number(step);
    const [, key, wanted] = /^\[([^=]*)=(.*)\]$/.exec(step) ?? [];
    if (key === undefined || wanted === undefined) return step.replace(/^\[(.*)\]$/, '$1').replaceAll('\\.', '.');
    return ({ value }) => goPattern(wanted)?.test(textOf(key ? valueAt(value, key) : value)) === true;
  });
}
