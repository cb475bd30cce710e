// Kustomize's built-in transformers that set one kind of field.
import { isOfKey, Written } from '../../manifest/written.js';
import { goPattern } from '../../object/go-pattern.js';
import { isObject, type Json } from '../../object/json.js';
import { EACH, edited, joinedFrom, option, optionText, type Route, textOf } from './editing.js';
import { forEach, kindOf, nameOf, type Resource, type Step, selectorOf } from './resource.js';

type Inputs = readonly string[];

/** Where a transformer writes. */
export interface FieldSpec {
  matches(resource: Resource): boolean;
  route: Route;
  creates: boolean;
}

const NEVER_RENAMED = ['CustomResourceDefinition', 'APIService', 'Namespace'];
const NOT_IN_A_NAME = /[^a-z\d.-]/;
const SCALED = ['Deployment', 'ReplicaSet', 'StatefulSet', 'ReplicationController'];
const SELECTING = ['Deployment', 'ReplicaSet', 'StatefulSet', 'DaemonSet'];
const IMAGE = /^(?<name>(?:[^/]*\/)?[^:@]*)(?<tag>:[^@]*)?(?<digest>@.*)?$/s;

function fieldSpec(path: string, kinds?: readonly string[], creates = true): FieldSpec {
  const route = path.split(/(?<!\\)\//).flatMap((step): Route => {
    const key = step.replaceAll('\\/', '/');
    return key.endsWith('[]') ? [key.slice(0, -2), EACH] : [key];
  });
  return { matches: (resource) => kinds?.includes(kindOf(resource)) ?? true, route, creates };
}

export function fieldSpecsIn(list: Written): FieldSpec[] {
  return list.items().map((one) => ({
    ...fieldSpec(optionText(one, 'path'), undefined, option(one, 'create').value === true),
    matches: selectorOf(one),
  }));
}

export function metadataSpecs(map: 'labels' | 'annotations', inTemplates: boolean): FieldSpec[] {
  const templates = [
    fieldSpec(`spec/template/metadata/${map}`, [...SELECTING, 'ReplicationController', 'Job']),
    fieldSpec(`spec/jobTemplate/metadata/${map}`, ['CronJob']),
    fieldSpec(`spec/jobTemplate/spec/template/metadata/${map}`, ['CronJob']),
    ...(map === 'labels' ? [fieldSpec('spec/volumeClaimTemplates[]/metadata/labels', ['StatefulSet'])] : []),
  ];
  return [fieldSpec(`metadata/${map}`), ...(inTemplates ? templates : [])];
}

export function selectorSpecs(): FieldSpec[] {
  return [
    fieldSpec('spec/selector', ['Service', 'ReplicationController']),
    fieldSpec('spec/selector/matchLabels', SELECTING),
    fieldSpec('spec/selector/matchLabels', ['Job', 'PodDisruptionBudget'], false),
    fieldSpec('spec/podSelector/matchLabels', ['NetworkPolicy'], false),
  ];
}

/** Adds labels or annotations. */
export function pairsStep(pairs: Written, specs: readonly FieldSpec[], inputs: Inputs): Step[] {
  if (pairs.entries().length === 0) return [];
  const add = (resource: Resource): Written =>
    specs
      .filter(({ matches }) => matches(resource))
      .reduce(
        (whole, { route, creates }) =>
          edited(
            whole,
            route,
            (old) => (creates || old.value ? withPairs(old, pairs) : old),
            creates ? pairs : undefined,
          ),
        resource.written,
      );
  return [forEach(add, inputs)];
}

export function withPairs(map: Written, pairs: Written): Written {
  if (!isObject(pairs.value)) return map;
  return isObject(map.value) ? map.with(Object.fromEntries(pairs.entries())) : pairs;
}

export function namespaceStep(namespace: Written, inputs: Inputs, unsetOnly = false): Step[] {
  if (!namespace.value) return [];
  const move = (resource: Resource): Written => {
    const field = kindOf(resource) === 'Namespace' ? 'name' : 'namespace';
    return edited(resource.written, ['metadata', field], (old) => (unsetOnly && old.value ? old : namespace));
  };
  return [forEach(move, inputs)];
}

export function affixStep(affix: Written, side: 'prefix' | 'suffix', inputs: Inputs): Step[] {
  const text = textOf(affix.value);
  const rename = (resource: Resource): Written => {
    const { written, isFinal } = resource;
    if (isFinal || NEVER_RENAMED.includes(kindOf(resource))) return written;
    const { name } = nameOf(written);
    const whole = side === 'prefix' ? text + name : name + text;
    return edited(written, ['metadata', 'name'], (old) => joinedFrom(whole, [old, affix], NOT_IN_A_NAME));
  };
  return text ? [forEach(rename, inputs)] : [];
}

export function replicasStep(replica: Written, inputs: Inputs): Step {
  const wanted = optionText(replica, 'name');
  return forEach(
    (resource) =>
      SCALED.includes(kindOf(resource)) && resource.names.some(({ name }) => name === wanted)
        ? edited(resource.written, ['spec', 'replicas'], () => option(replica, 'count'), replica)
        : resource.written,
    inputs,
  );
}

export function imageStep(config: Written, inputs: Inputs): Step {
  const [wanted, newName] = [optionText(config, 'name'), optionText(config, 'newName')];
  const [newTag, digest] = [optionText(config, 'newTag'), optionText(config, 'digest')];
  const parts = ['newTag', 'digest', 'newName'].map((name) => option(config, name)).filter(({ value }) => value);
  const retag = (old: Written, isFinal: boolean): Written => {
    const { name = '', tag = '', digest: pinned = '' } = IMAGE.exec(textOf(old.value))?.groups ?? {};
    const isMeant = name === wanted || (isFinal && name === newName) || goPattern(`^${wanted}$`)?.test(name);
    if (!isMeant || parts.length === 0) return old;
    const version = newTag || digest ? `${newTag && `:${newTag}`}${digest && `@${digest}`}` : tag + pinned;
    return inPlaceOf(old, joinedFrom((newName || name) + version, [...parts, old], /\s/));
  };
  return forEach(
    ({ written, isFinal = false }) =>
      imageRoutesIn(written.value).reduce(
        (whole, route) => edited(whole, route, (old) => retag(old, isFinal)),
        written,
      ),
    inputs,
  );
}

/** The field keeps its name, and gets its value from elsewhere. */
export function inPlaceOf(old: Written, { value, placeOf }: Written): Written {
  return new Written(value, (field) => (isOfKey(field) ? old.placeOf(field) : placeOf(field)));
}

/** Kustomize looks for containers at any depth, in objects of any kind. */
function imageRoutesIn(value: Json | undefined): Route[] {
  if (Array.isArray(value))
    return value.flatMap((item, at) =>
      imageRoutesIn(item).map((route): Route => [(_, index): boolean => index === at, ...route]),
    );
  return Object.entries(isObject(value) ? value : {}).flatMap(([key, member]): Route[] =>
    (key === 'containers' || key === 'initContainers') && Array.isArray(member)
      ? [[key, EACH, 'image']]
      : imageRoutesIn(member).map((route) => [key, ...route]),
  );
}
