// Whether a policy's constraints, or a binding's, take in a request.

import { type LabelSelector, parseSelector, type Selector } from '../../labels/selector.js';
import { type Labels, meets } from '../../labels/syntax/requirement.js';
import type { KubeObject } from '../../object/identity.js';
import { objectAt } from '../../object/json.js';
import type { admissionregistration } from '../../release/types.js';
import { type Attributes, isNamespace, isUnknown } from './attributes.js';

export type ResourceRule = admissionregistration.NamedRuleWithOperations;

export const NAME_LABEL = 'kubernetes.io/metadata.name';

export interface ResourceMatch {
  /** The version that the server would convert the object to, if it is not the object's own. */
  version?: string;
  /** Whether the answer also depends on the labels of the object's namespace. */
  needsNamespace: boolean;
}

export class Matcher {
  readonly #objects: Selector;
  readonly #namespaces: Selector;

  constructor(private readonly written: admissionregistration.MatchResources = {}) {
    this.#objects = parseSelector((written.objectSelector ?? {}) as LabelSelector);
    this.#namespaces = parseSelector((written.namespaceSelector ?? {}) as LabelSelector);
  }

  get readsNamespaceLabels(): boolean {
    return this.#namespaces.requirements.some(({ key }) => key !== NAME_LABEL);
  }

  /** Matches as far as the request alone tells. */
  match(attributes: Attributes): ResourceMatch | undefined {
    const { resourceRules = [], excludeResourceRules = [] } = this.written;
    if (this.#readsUnknown(attributes)) return undefined;
    const version = resourceRules.length > 0 ? this.#versionMatched(resourceRules, attributes) : attributes.version;
    if (version === undefined || this.#versionMatched(excludeResourceRules, attributes) !== undefined) return undefined;
    const needsNamespace = this.#matchNamespace(attributes);
    if (needsNamespace === undefined || !this.#matchesLabels(attributes)) return undefined;
    return { version: version === attributes.version ? undefined : version, needsNamespace };
  }

  /** The same, but a selector that reads a value that is filled in later may match. */
  mayMatch(attributes: Attributes): (ResourceMatch & { readsUnknown?: true }) | undefined {
    if (!this.#readsUnknown(attributes)) return this.match(attributes);
    const { resourceRules = [] } = this.written;
    const fits = resourceRules.length === 0 || this.#versionMatched(resourceRules, attributes) !== undefined;
    return fits ? { needsNamespace: false, readsUnknown: true } : undefined;
  }

  takesNamespace(labels: Labels): boolean {
    return this.#namespaces.matches(labels);
  }

  /** A value that is filled in later may exempt the object. */
  #readsUnknown(attributes: Attributes): boolean {
    const readsLabel = ({ key }: { key: string }): boolean =>
      isUnknown(attributes, 'labels') || isUnknown(attributes, 'labels', key);
    const isOwn = isNamespace(attributes.id);
    return (
      this.#objects.requirements.some(readsLabel) ||
      this.#namespaces.requirements.some((one) => (isOwn ? readsLabel(one) : isUnknown(attributes, 'namespace'))) ||
      (isUnknown(attributes, 'name') && !!this.written.excludeResourceRules?.some((rule) => rule.resourceNames?.length))
    );
  }

  #matchesLabels({ object, old, operation }: Attributes): boolean {
    if (this.#objects.requirements.length === 0) return true;
    return operation !== 'CONNECT' && [object, old].some((one) => one && this.#objects.matches(labelsOf(one)));
  }

  /** Undefined if it does not match; true if only the Namespace can tell. */
  #matchNamespace({ id, object, old }: Attributes): boolean | undefined {
    const own = isNamespace(id) && (object ?? old);
    if (own) return this.takesNamespace(labelsOf(own)) ? false : undefined;
    if (id.namespace === '' || this.#namespaces.requirements.length === 0) return false;
    const byName = this.#namespaces.requirements.filter(({ key }) => key === NAME_LABEL);
    return byName.every((one) => meets({ [NAME_LABEL]: id.namespace }, one)) ? this.readsNamespaceLabels : undefined;
  }

  #versionMatched(rules: readonly ResourceRule[], attributes: Attributes): string | undefined {
    const fitting = rules.filter((rule) => fitsButForVersion(rule, attributes));
    if (fitting.some(({ apiVersions }) => covers(apiVersions, attributes.version))) return attributes.version;
    if (this.written.matchPolicy === 'Exact') return undefined;
    const { versions } = attributes.resource;
    return fitting.flatMap(({ apiVersions = [] }) => apiVersions).find((name) => versions?.includes(name) ?? true);
  }
}

function fitsButForVersion(rule: ResourceRule, { operation, group, resource, subresource, id }: Attributes): boolean {
  const { scope = '*', resourceNames = [], resources = [] } = rule;
  return (
    covers(rule.apiGroups, group) &&
    resources.some((written) => {
      const [plural, sub = ''] = written.split('/');
      return (plural === '*' || plural === resource.plural) && (sub === '*' || sub === subresource);
    }) &&
    covers(rule.operations, operation) &&
    (scope === '*' || (scope === 'Cluster') === (id.namespace === '')) &&
    (resourceNames.length === 0 || resourceNames.includes(id.name))
  );
}

export function covers(names: readonly string[] | undefined, name: string): boolean {
  return names?.some((one) => one === '*' || one === name) ?? false;
}

export function labelsOf(object: KubeObject): Labels {
  return objectAt(object, 'metadata', 'labels');
}
