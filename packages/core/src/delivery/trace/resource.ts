// An object on its way through a kustomization, and how Kustomize picks one.
import { parseSelector } from '../../labels/selector.js';
import type { Written } from '../../manifest/written.js';
import { orNothing } from '../../object/attempt.js';
import { goPattern } from '../../object/go-pattern.js';
import { groupOf, versionOf } from '../../object/identity.js';
import { objectAt, stringAt, valueAt } from '../../object/json.js';
import { optionText, textOf } from './editing.js';

export interface ResourceName {
  namespace: string;
  name: string;
}

export interface Resource {
  written: Written;
  /** Those that it has had, the original first and the present one last. */
  names: readonly ResourceName[];
  /** The real paths of the files that have had a say in it. */
  inputs: readonly string[];
  /** Kustomize may yet add a hash to its name. */
  isGenerated?: boolean;
  /** It was taken from the output, so the steps only tell which of its values they wrote. */
  isFinal?: boolean;
}

export type Step = (resources: readonly Resource[]) => readonly Resource[];

const LITERAL = /^[\w-]*$/;

export function nameOf({ value }: Written): ResourceName {
  const [namespace = '', name = ''] = ['namespace', 'name'].map((field) => textOf(valueAt(value, 'metadata', field)));
  return { namespace, name };
}

export function kindOf({ written }: Pick<Resource, 'written'>): string {
  return stringAt(written.value, 'kind');
}

export function groupIn({ written }: Pick<Resource, 'written'>): string {
  return groupOf(stringAt(written.value, 'apiVersion'));
}

export function resourceOf(written: Written, inputs: readonly string[]): Resource {
  return { written, names: [nameOf(written)], inputs };
}

export function changed(resource: Resource, written: Written, inputs: readonly string[] = []): Resource {
  const [now, before] = [nameOf(written), resource.names.at(-1)];
  const isRenamed = now.name !== before?.name || now.namespace !== before.namespace;
  return {
    ...resource,
    written,
    names: isRenamed ? [...resource.names, now] : resource.names,
    inputs: inputs.length > 0 ? [...resource.inputs, ...inputs] : resource.inputs,
  };
}

export function forEach(change: (resource: Resource) => Written, inputs: readonly string[]): Step {
  return (resources) =>
    resources.map((resource) => {
      const written = change(resource);
      return written === resource.written ? resource : changed(resource, written, inputs);
    });
}

/** The one that a patch with no target, or a generator that merges, means by its own kind and name. */
export function namedBy(written: Written, resources: readonly Resource[]): Resource | undefined {
  const { namespace, name } = nameOf(written);
  const [kind, group] = [kindOf({ written }), groupIn({ written })];
  const alike = resources.filter(
    (one) => one.names.some((had) => had.name === name) && kindOf(one) === kind && groupIn(one) === group,
  );
  const exact = alike.find(({ names }) => names.some((had) => had.name === name && isIn(namespace, had)));
  // A kind with no namespace has none to compare, and what is final has lost its earlier ones.
  return exact ?? (alike.length === 1 ? alike[0] : undefined);
}

function isIn(namespace: string, name: ResourceName): boolean {
  return (namespace || 'default') === (name.namespace || 'default');
}

/** @param among gives the names that count. Default: the original and the present one */
export function selectorOf(
  target: Written,
  among = (names: readonly ResourceName[]): readonly ResourceName[] => [...names.slice(0, 1), ...names.slice(-1)],
): (resource: Resource) => boolean {
  const matcher = (field: string): ((text: string) => boolean) => {
    const pattern = optionText(target, field);
    if (LITERAL.test(pattern)) return (text) => pattern === '' || pattern === text;
    return (text) => pattern === text || goPattern(`^(?:${pattern})$`)?.test(text) === true;
  };
  const [isKind, isGroup, isVersion] = [matcher('kind'), matcher('group'), matcher('version')];
  const [isName, isNamespace] = [matcher('name'), matcher('namespace')];
  const maps = ['label', 'annotation'].flatMap((map) => {
    const text = optionText(target, `${map}Selector`);
    return text ? { field: `${map}s`, selector: orNothing(() => parseSelector(text)) } : [];
  });
  return (resource) => {
    const { value } = resource.written;
    if (!isKind(kindOf(resource)) || !isGroup(groupIn(resource))) return false;
    const names = among(resource.names);
    return (
      isVersion(versionOf(stringAt(value, 'apiVersion'))) &&
      names.some(({ name }) => isName(name)) &&
      names.some(({ namespace }) => isNamespace(namespace || 'default')) &&
      maps.every(({ field, selector }) => {
        const pairs = Object.entries(objectAt(value, 'metadata', field)).map(([key, one]) => [key, textOf(one)]);
        return selector?.matches(Object.fromEntries(pairs));
      })
    );
  };
}
