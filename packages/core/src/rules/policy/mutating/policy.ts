// One MutatingAdmissionPolicy with its bindings: which of them take in a request, and with which parameters.

import { Unknown, type Value } from '../../../cel/runtime/values.js';
import { groupKind, groupKindOf, type Identity, type KubeObject } from '../../../object/identity.js';
import type { Invocation, Setback } from '../../../object/invocation.js';
import type { Json } from '../../../object/json.js';
import type { Context, Index, Inventory, KindMatch } from '../../../object/rule.js';
import { NO_SURROUNDINGS } from '../../../object/surroundings.js';
import type { admissionregistration } from '../../../release/types.js';
import { customKindOf } from '../../../schema/custom/custom-kind.js';
import { NAMESPACE } from '../../references/kinds.js';
import { asSent } from '../as-sent.js';
import { type Attributes, asUpdateIfStored, attributesOf } from '../attributes.js';
import { nameOf } from '../index.js';
import { labelsOf, Matcher } from '../matching.js';
import { asStoredNamespace, knownByName, namespacesByName } from '../namespaces.js';
import { type Delivery, type ParameterKind, Parameters } from '../parameters.js';
import { definitionsFor } from './definitions.js';
import { mutationInputs } from './inputs.js';
import { type MutatingSpec, Mutations } from './mutations.js';

interface Definition {
  id: string;
  spec: MutatingSpec;
  bindings: { name: string; spec: admissionregistration.MutatingAdmissionPolicyBindingSpec }[];
  checks: readonly KindMatch[];
  paramKind: ParameterKind | undefined;
  /** The other objects of the policies' files. */
  supplied: readonly KubeObject[];
  delivery: Delivery | undefined;
}

interface Binding {
  name: string;
  matcher: Matcher;
  /** A server knows all that there are. For a manifest, something else may supply one. */
  parameters?: { inServer: Parameters; offline: Parameters };
}

/** What one parameter, or the lack of one, makes of a binding. */
interface Parameter extends Pick<Invocation, 'doubt' | 'isUnlikely'> {
  name: string;
  value(): Value;
  failure?: Setback;
}

interface Request {
  attributes: Attributes;
  context: Context<KubeObject>;
  inventory: Inventory | undefined;
}

const SELECTS_BY_UNKNOWN = 'it selects objects by a value that is filled in later';

export class BoundPolicy {
  readonly reads: Index<Json>[];
  readonly #matcher: Matcher;
  readonly #mutations: Mutations;
  readonly #bindings: readonly Binding[];
  readonly #readsNamespaces: boolean;
  readonly #definitions: Index<KubeObject> | undefined;
  readonly #namespaces = new Map<string, KubeObject>();
  readonly #crds = new Map<string, KubeObject>();

  constructor(private readonly definition: Definition) {
    const { id, spec, paramKind, supplied, checks } = definition;
    this.#matcher = new Matcher(spec.matchConstraints);
    this.#mutations = new Mutations(spec, definition.delivery === undefined);
    this.#bindings = definition.bindings
      .toSorted((a, b) => (a.name < b.name ? -1 : 1))
      .map(({ name, spec: { matchResources, paramRef } }) => {
        const binding = { name, matcher: new Matcher(matchResources) };
        if (!paramKind || !paramRef) return binding;
        const parameters = (mayBeSupplied: boolean): Parameters =>
          new Parameters(`mutating-${id}/${name}`, paramKind, paramRef, supplied, mayBeSupplied);
        return { ...binding, parameters: { inServer: parameters(false), offline: parameters(true) } };
      });
    for (const object of supplied) {
      const custom = customKindOf(object);
      if (custom) this.#crds.set(groupKind(custom), object);
      if (groupKindOf(object) === NAMESPACE.kind) this.#namespaces.set(nameOf(object), object);
    }
    this.#readsNamespaces = this.#bindings.some(
      ({ matcher }) =>
        this.#mutations.usesNamespace || this.#matcher.readsNamespaceLabels || matcher.readsNamespaceLabels,
    );
    const applies = spec.mutations?.some(({ patchType }) => patchType === 'ApplyConfiguration');
    this.#definitions = applies ? definitionsFor(id, checks) : undefined;
    this.reads = [
      ...(this.#readsNamespaces ? [namespacesByName] : []),
      ...(this.#definitions ? [this.#definitions] : []),
      ...this.#bindings.flatMap(({ parameters }) => parameters?.inServer.index ?? []),
    ];
  }

  invocations(object: KubeObject, context: Context<KubeObject>, inventory: Inventory | undefined): Invocation[] {
    const attributes = attributesOf(object, asUpdateIfStored(object, context));
    return this.#bindings.flatMap((binding) => this.#invoke(binding, { attributes, context, inventory }));
  }

  #invoke(binding: Binding, request: Request): Invocation[] {
    const { attributes, inventory } = request;
    const { id, release, resource } = attributes;
    const matchers = [this.#matcher, binding.matcher];
    const matches = matchers.map((matcher) => matcher.mayMatch(attributes));
    if (matches.includes(undefined)) return [];
    const needsLabels = matches.some((match) => match?.needsNamespace);
    const namespace = this.#namespaceOf(request);
    const isExempt =
      needsLabels && namespace && !matchers.every((one) => one.takesNamespace(labelsOf(namespace.object)));
    if (isExempt && !namespace.doubt) return [];

    const lack = `the Namespace ${id.namespace} is not at hand`;
    const version = matches[0]?.version;
    const doubts = [
      matches.some((match) => match?.readsUnknown) && SELECTS_BY_UNKNOWN,
      needsLabels && !namespace && `${lack}, so its labels may exempt the object`,
      (needsLabels || this.#mutations.usesNamespace) && namespace?.doubt,
      version && !resource.versionsAreAlike && `the policy is for ${version}, to which only the server can convert`,
      this.definition.delivery?.doubt,
    ].filter((doubt) => typeof doubt === 'string');
    const namespaceObject = (): Value =>
      namespace
        ? asSent(asStoredNamespace(namespace.object), release)
        : id.namespace
          ? knownByName(attributes, lack)
          : null;

    const { id: rule, spec } = this.definition;
    return this.#parametersOf(binding, request).map(({ name, value, failure, doubt = doubts[0], isUnlikely }) => {
      const { match, mutations } = this.#mutations.over(
        (current) =>
          mutationInputs(attributes, current, version).set('namespaceObject', namespaceObject).set('params', value),
        release,
      );
      return {
        rule,
        binding: binding.name,
        key: `${rule} ${binding.name} ${name}`,
        isReinvocable: spec.reinvocationPolicy === 'IfNeeded',
        ignoresFailures: spec.failurePolicy === 'Ignore',
        doubt,
        isUnlikely: isUnlikely || isExempt,
        awaits: this.#readsNamespaces && id.namespace && !namespace ? NAMESPACE : undefined,
        definition: this.#definitionOf(id, inventory),
        match: failure ? () => ({ isMatch: true, failure }) : match,
        mutations,
      };
    });
  }

  #namespaceOf({
    attributes: { id },
    context,
    inventory,
  }: Request): { object: KubeObject; doubt?: string } | undefined {
    if (!id.namespace || !this.#readsNamespaces) return undefined;
    const around = context.surroundings?.get(NAMESPACE, '', id.namespace);
    const object = inventory?.get(namespacesByName, id.namespace)?.[0]?.fact ?? this.#namespaces.get(id.namespace);
    return around ?? (object && { object });
  }

  #parametersOf({ name, parameters }: Binding, { attributes, context, inventory }: Request): Parameter[] {
    const none: Parameter = { name: '', value: () => null };
    if (!parameters) return [none];
    const unknown = (doubt: string): Parameter => ({ name: '', value: () => new Unknown(doubt), doubt });
    const selection = attributes.request
      ? parameters.inServer.select(attributes, inventory)
      : parameters.offline.selectAround(attributes, context.surroundings ?? NO_SURROUNDINGS);
    if ('problem' in selection)
      return [{ ...none, failure: { cause: 'error', message: `with the binding ${name}, ${selection.problem}` } }];
    if ('doubt' in selection)
      return [{ ...none, failure: { cause: 'unknown', message: `it was not evaluated, since ${selection.doubt}` } }];
    if (selection.params.length === 0 && !attributes.request)
      return [
        {
          ...unknown(`no ${this.definition.paramKind?.kind} that it takes as its parameter is at hand`),
          isUnlikely: true,
        },
      ];
    return selection.params
      .toSorted((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1))
      .map((one) => ({ name: nameOf(one), value: () => asSent(one, attributes.release), doubt: selection.restsOn }));
  }

  #definitionOf(id: Identity, inventory: Inventory | undefined): KubeObject | undefined {
    const stored = this.#definitions && inventory?.get(this.#definitions, groupKind(id));
    return stored?.[0]?.fact ?? this.#crds.get(groupKind(id));
  }
}
