// The rule `policy/NAME`: one ValidatingAdmissionPolicy with its bindings.

import type { Value } from '../../cel/runtime/values.js';
import { doubted, type Finding } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import type { Json } from '../../object/json.js';
import { distinctBy } from '../../object/maps.js';
import type { Inventory, Rule } from '../../object/rule.js';
import type { admissionregistration } from '../../release/types.js';
import { asSent } from './as-sent.js';
import { type Attributes, attributesOf } from './attributes.js';
import { type Breach, Evaluator, type PolicySpec } from './evaluator.js';
import { findingOf } from './findings.js';
import { inputsOf } from './inputs.js';
import { labelsOf, Matcher } from './matching.js';
import { knownByName, NAMESPACE, namespacesByName } from './namespaces.js';
import { type ParameterKind, type ParameterSelection, Parameters } from './parameters.js';
import { reachOf } from './reach.js';

export interface PolicyDefinition {
  name: string;
  description: string;
  spec: PolicySpec;
  bindings: { name: string; spec: admissionregistration.ValidatingAdmissionPolicyBindingSpec }[];
  paramKind: ParameterKind | undefined;
  /** The other objects of the policies' files. */
  params: readonly KubeObject[];
  namespaces: ReadonlyMap<string, KubeObject>;
}

interface Binding {
  name: string;
  denies: boolean;
  matcher: Matcher;
  parameters: Parameters | undefined;
}

/** A binding that may apply. */
interface Pending {
  binding: number;
  needsNamespace: boolean;
  /** Undefined if the expressions need other objects. */
  findings?: Finding[];
}

/** A request, and the version in which the policy asks for its object, if that is not the object's own. */
type Matched = { attributes: Attributes; version: string | undefined };

interface Question {
  namespace: string;
  pending: Pending[];
  /** It keeps the object in memory, so it is there only if an expression is still to run. */
  open?: Matched;
}

export function policyRule(definition: PolicyDefinition): Rule {
  const { name, description, spec, bindings } = definition;
  const policy = new Policy(definition);
  return {
    id: `policy/${name}`,
    severity: policy.bindings.some(({ denies }) => denies) ? 'error' : 'warning',
    description,
    remedy: '',
    ...reachOf(bindings.length > 0 ? (spec.matchConstraints?.resourceRules ?? []) : []),
    judgesMade: true,
    across: {
      reads: [
        ...(policy.readsNamespaces ? [namespacesByName] : []),
        ...policy.bindings.flatMap(({ parameters }) => parameters?.index ?? []),
      ],
      ask: (object, context) => policy.ask(attributesOf(object, context)) as Json | undefined,
      answer: (question, inventory) => policy.answer(question as unknown as Question, inventory),
    },
  };
}

class Policy {
  readonly bindings: readonly Binding[];
  readonly #matcher: Matcher;
  readonly #evaluator: Evaluator;

  constructor(private readonly definition: PolicyDefinition) {
    const { name: policy, spec, paramKind, params } = definition;
    this.#matcher = new Matcher(spec.matchConstraints);
    this.#evaluator = new Evaluator(spec);
    this.bindings = definition.bindings.map(({ name, spec: { validationActions, matchResources, paramRef } }) => ({
      name,
      denies: validationActions?.includes('Deny') ?? false,
      matcher: new Matcher(matchResources),
      parameters: paramKind && paramRef && new Parameters(`policy/${policy}/${name}`, paramKind, paramRef, params),
    }));
  }

  get readsNamespaces(): boolean {
    const matchers = [this.#matcher, ...this.bindings.map(({ matcher }) => matcher)];
    const reads = this.#evaluator.usesNamespace || matchers.some(({ readsNamespaceLabels }) => readsNamespaceLabels);
    return reads && this.bindings.length > 0;
  }

  ask(attributes: Attributes): Question | undefined {
    const match = this.#matcher.match(attributes);
    if (!match) return undefined;
    const { namespace } = attributes.id;
    const matched = { attributes, version: match.version };
    const question: Question = { namespace, pending: [] };
    for (const [index, binding] of this.bindings.entries()) {
      const bound = binding.matcher.match(attributes);
      if (!bound) continue;
      const needsNamespace = match.needsNamespace || bound.needsNamespace;
      // At admission the Namespace is at hand, and its labels may spare the cost of the expressions.
      const isOpen =
        binding.parameters?.index ||
        (this.#evaluator.usesNamespace && namespace) ||
        (needsNamespace && attributes.request);
      const findings = isOpen ? undefined : this.#judge(binding, matched, null);
      if (isOpen) question.open = matched;
      if (findings?.length !== 0) question.pending.push({ binding: index, needsNamespace, findings });
    }
    return question.pending.length > 0 ? question : undefined;
  }

  answer({ namespace: name, pending, open }: Question, inventory: Inventory): Finding[] {
    const isRead = name !== '' && this.readsNamespaces;
    const namespace = isRead
      ? (inventory.get(namespacesByName, name)?.[0]?.fact ?? this.definition.namespaces.get(name))
      : undefined;
    const lack = `the Namespace ${name} is not at hand`;
    const findings = pending.flatMap(({ binding: index, needsNamespace, findings: decided }) => {
      const binding = this.bindings[index] as Binding;
      const selectors = [this.#matcher, binding.matcher];
      if (namespace && !selectors.every((matcher) => matcher.takesNamespace(labelsOf(namespace)))) return [];
      const namespaceObject =
        namespace && open
          ? asSent(namespace, open.attributes.release)
          : name && open
            ? knownByName(open.attributes, lack)
            : null;
      const found = decided ?? this.#judge(binding, open as Matched, namespaceObject, inventory);
      if (namespace || !isRead) return found;
      return found.map((finding) => ({
        ...(needsNamespace ? doubted(finding, `${lack}, so its labels may exempt the object`) : finding),
        awaits: NAMESPACE,
      }));
    });
    // Bindings often overlap, and then differ only in their severity.
    findings.sort((a, b) => rankOf(a) - rankOf(b));
    return distinctBy(findings, ({ message }) => message);
  }

  #judge({ name, denies, parameters }: Binding, matched: Matched, namespace: Value, inventory?: Inventory): Finding[] {
    const { attributes, version } = matched;
    const breaches = this.#breachesOf(parameters?.select(attributes, inventory), matched, namespace);
    const isLenient = this.definition.spec.failurePolicy === 'Ignore';
    const isUnconverted = version !== undefined && !attributes.resource.versionsAreAlike;
    return breaches
      .filter(({ cause }) => !isLenient || cause === 'false' || cause === 'unknown')
      .map((breach) => findingOf(breach, { binding: name, denies }))
      .map((finding) =>
        isUnconverted
          ? doubted(finding, `the policy is for ${version}, to which only the server can convert`)
          : finding,
      );
  }

  #breachesOf(selection: ParameterSelection | undefined, { attributes, version }: Matched, namespace: Value): Breach[] {
    const part = 'paramRef';
    if (selection && 'problem' in selection) return [{ cause: 'fatal', part, message: selection.problem }];
    if (selection && 'doubt' in selection)
      return [{ cause: 'unknown', part, message: `it was not evaluated, since ${selection.doubt}` }];
    const { release } = attributes;
    const inputs = inputsOf(attributes, version).set('namespaceObject', () => namespace);
    return (selection?.params ?? [undefined]).flatMap((params) =>
      this.#evaluator.judge(
        inputs.set('params', () => (params ? asSent(params, release) : null)),
        release,
      ),
    );
  }
}

function rankOf({ severity, isUncertain }: Finding): number {
  return Number(severity !== 'error' || isUncertain);
}
