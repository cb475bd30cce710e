// The rule `policy/NAME`: one ValidatingAdmissionPolicy with its bindings.

import type { Value } from '../../cel/runtime/values.js';
import { allDoubted, type Finding } from '../../object/finding.js';
import { CRD_KIND, type KubeObject } from '../../object/identity.js';
import type { Json } from '../../object/json.js';
import { isLive } from '../../object/live.js';
import { distinctBy } from '../../object/maps.js';
import type { Inventory, Rule } from '../../object/rule.js';
import type { Surroundings } from '../../object/surroundings.js';
import type { admissionregistration } from '../../release/types.js';
import { NAMESPACE } from '../references/kinds.js';
import { asSent } from './as-sent.js';
import { type Attributes, attributesOf } from './attributes.js';
import { type Breach, Evaluator, type PolicySpec } from './evaluator.js';
import { findingOf } from './findings.js';
import { inputsOf } from './inputs.js';
import { labelsOf, Matcher } from './matching.js';
import { asStoredNamespace, knownByName, namespacesByName } from './namespaces.js';
import { type Delivery, type ParameterKind, type ParameterSelection, Parameters } from './parameters.js';
import { reachOf } from './reach.js';
import { type Inputs, withSecretsHidden } from './secrets.js';

export interface PolicyDefinition {
  name: string;
  description: string;
  spec: PolicySpec;
  bindings: { name: string; spec: admissionregistration.ValidatingAdmissionPolicyBindingSpec }[];
  paramKind: ParameterKind | undefined;
  /** The other objects of the policies' files. */
  params: readonly KubeObject[];
  namespaces: ReadonlyMap<string, KubeObject>;
  delivery?: Delivery;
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
  /** For a manifest, which finds it in its surroundings. */
  home?: Home;
}

/** A question that needs no other object any more. */
export interface Settled {
  findings: Finding[];
}

/** The Namespace of the object. Empty if the policy has no use for it. */
interface Home {
  object?: KubeObject;
  doubt?: string;
  lack?: string;
}

const CRDS_COME_FIRST = 'CRDs are applied before policies, so it is refused only where the policy exists already';

type Select = (parameters: Parameters, attributes: Attributes) => ParameterSelection;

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
      ask: (object, context) => policy.ask(attributesOf(object, context), context.surroundings) as Json | undefined,
      answer: (question, inventory) => policy.answer(question as unknown as Question | Settled, inventory),
    },
  };
}

class Policy {
  readonly bindings: readonly Binding[];
  readonly #matcher: Matcher;
  readonly #evaluator: Evaluator;

  constructor(private readonly definition: PolicyDefinition) {
    const { name: policy, spec, paramKind, params, delivery } = definition;
    this.#matcher = new Matcher(spec.matchConstraints);
    this.#evaluator = new Evaluator(spec);
    this.bindings = definition.bindings.map(({ name, spec: { validationActions, matchResources, paramRef } }) => ({
      name,
      denies: validationActions?.includes('Deny') ?? false,
      matcher: new Matcher(matchResources),
      parameters:
        paramKind &&
        paramRef &&
        new Parameters(`policy/${policy}/${name}`, paramKind, paramRef, params, delivery !== undefined),
    }));
  }

  get readsNamespaces(): boolean {
    const matchers = [this.#matcher, ...this.bindings.map(({ matcher }) => matcher)];
    const reads = this.#evaluator.usesNamespace || matchers.some(({ readsNamespaceLabels }) => readsNamespaceLabels);
    return reads && this.bindings.length > 0;
  }

  /** Only a manifest has surroundings. */
  ask(attributes: Attributes, surroundings: Surroundings | undefined): Question | Settled | undefined {
    const match = this.#matcher.match(attributes);
    if (!match) return undefined;
    const { namespace } = attributes.id;
    const matched = { attributes, version: match.version };
    const question: Question = { namespace, pending: [] };
    for (const [index, binding] of this.bindings.entries()) {
      const bound = binding.matcher.match(attributes);
      if (!bound) continue;
      const needsNamespace = match.needsNamespace || bound.needsNamespace;
      // Where the Namespace is at hand, its labels may spare the cost of the expressions.
      const isOpen =
        surroundings ||
        binding.parameters?.index ||
        (this.#evaluator.usesNamespace && namespace) ||
        (needsNamespace && attributes.request);
      const findings = isOpen
        ? undefined
        : this.#judge(binding, matched, null, (own) => own.select(attributes, undefined));
      if (isOpen) question.open = matched;
      if (findings?.length !== 0) question.pending.push({ binding: index, needsNamespace, findings });
    }
    if (question.pending.length === 0) return undefined;
    return surroundings ? this.#settleAround(question, surroundings) : question;
  }

  answer(question: Question | Settled, inventory: Inventory): Finding[] {
    if ('findings' in question) return question.findings;
    const home =
      question.home ??
      this.#homeOf(question, (name) => {
        const fact = inventory.get(namespacesByName, name)?.[0]?.fact;
        return fact && { object: fact };
      });
    return this.#settle(question, home, (parameters, attributes) => parameters.select(attributes, inventory));
  }

  /** The question stays open only if the inventory may have a parameter for it. */
  #settleAround(question: Question, surroundings: Surroundings): Question | Settled | undefined {
    const home = this.#homeOf(question, (name) => {
      const found = surroundings.get(NAMESPACE, '', name);
      return found && { object: asStoredNamespace(found.object), doubt: found.doubt };
    });
    const needsInventory = question.pending.some(({ binding }) => this.bindings[binding]?.parameters?.index);
    if (needsInventory && !this.definition.delivery) return { ...question, home };
    const findings = this.#settle(question, home, (parameters, attributes) =>
      parameters.selectAround(attributes, surroundings),
    );
    return findings.length > 0 ? { findings } : undefined;
  }

  #homeOf({ namespace: name }: Question, find: (name: string) => Home | undefined): Home {
    if (name === '' || !this.readsNamespaces) return {};
    const found = find(name);
    const supplied = this.definition.namespaces.get(name);
    if (supplied && (!found || found.doubt)) return { object: supplied };
    return found ?? { lack: `the Namespace ${name} is not at hand` };
  }

  #settle({ pending, open }: Question, { object, doubt, lack }: Home, select: Select): Finding[] {
    const namespaceObject = (attributes: Attributes): Value =>
      object ? asSent(object, attributes.release) : lack ? knownByName(attributes, lack) : null;
    const findings = pending.flatMap(({ binding: index, needsNamespace, findings: decided }) => {
      const binding = this.bindings[index] as Binding;
      const selectors = [this.#matcher, binding.matcher];
      if (object && !selectors.every((matcher) => matcher.takesNamespace(labelsOf(object)))) return [];
      const found = decided ?? (open ? this.#judge(binding, open, namespaceObject(open.attributes), select) : []);
      if (doubt && (needsNamespace || this.#evaluator.usesNamespace)) return allDoubted(found, doubt);
      if (!lack) return found;
      const why = needsNamespace ? `${lack}, so its labels may exempt the object` : undefined;
      return allDoubted(found, why).map((finding) => ({ ...finding, awaits: NAMESPACE }));
    });
    // Bindings often overlap, and then differ only in their severity.
    findings.sort((a, b) => rankOf(a) - rankOf(b));
    const { delivery } = this.definition;
    const comesFirst = delivery?.mayBeNew && open?.attributes.id.kind === CRD_KIND;
    return allDoubted(
      distinctBy(findings, ({ message }) => message),
      delivery?.doubt ?? (comesFirst ? CRDS_COME_FIRST : undefined),
    );
  }

  #judge({ name, denies, parameters }: Binding, matched: Matched, namespace: Value, select: Select): Finding[] {
    const { attributes, version } = matched;
    const selection = parameters && select(parameters, attributes);
    const isLenient = this.definition.spec.failurePolicy === 'Ignore';
    const findings = this.#breachesOf(selection, matched, namespace)
      .filter(({ cause }) => !isLenient || cause === 'false' || cause === 'unknown')
      .map((breach) => findingOf(breach, { binding: name, denies }));
    if (version !== undefined && !attributes.resource.versionsAreAlike)
      return allDoubted(findings, `the policy is for ${version}, to which only the server can convert`);
    return allDoubted(findings, selection && 'params' in selection ? selection.restsOn : undefined);
  }

  #breachesOf(selection: ParameterSelection | undefined, { attributes, version }: Matched, namespace: Value): Breach[] {
    const part = 'paramRef';
    if (selection && 'problem' in selection) return [{ cause: 'fatal', part, message: selection.problem }];
    if (selection && 'doubt' in selection)
      return [{ cause: 'unknown', part, message: `it was not evaluated, since ${selection.doubt}` }];
    const { release, generated, old } = attributes;
    return (selection?.params ?? [undefined]).flatMap((params) => {
      const inputsFor = (seen: Attributes): Inputs => {
        const inputs = inputsOf(seen, version)
          .set('namespaceObject', () => namespace)
          .set('params', () => (params ? asSent(params, release) : null));
        // Which validations fail could spell out a value that the policy's author cannot read.
        const hidesSecrets =
          this.definition.delivery && [old, params].some((one) => one?.kind === 'Secret' && isLive(one));
        return (hidesSecrets && withSecretsHidden(inputs)) || inputs;
      };
      const sample = generated && (() => inputsFor({ ...attributes, object: generated.sample }));
      return this.#evaluator.judge(inputsFor(attributes), release, sample);
    });
  }
}

function rankOf({ severity, isUncertain }: Finding): number {
  return Number(severity !== 'error' || isUncertain);
}
