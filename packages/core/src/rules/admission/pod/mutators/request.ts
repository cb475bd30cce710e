// Whether a mutator's terms may take in an object. What cannot be told counts as a match.
import { LazyVariables, Program } from '../../../../cel/program.js';
import { type LabelSelector, parseSelector, type Selector } from '../../../../labels/selector.js';
import { meets } from '../../../../labels/syntax/requirement.js';
import { orNothing } from '../../../../object/attempt.js';
import type { KubeObject } from '../../../../object/identity.js';
import type { Json } from '../../../../object/json.js';
import { getOrCreate } from '../../../../object/maps.js';
import type { Context } from '../../../../object/rule.js';
import type { AtHand } from '../../../../object/surroundings.js';
import { matchesWildcard } from '../../../../object/wildcard.js';
import { releaseOf } from '../../../../release/release.js';
import type { admissionregistration } from '../../../../release/types.js';
import { environmentOf } from '../../../kubernetes/admission/environment.js';
import { type Attributes, attributesOf, isUnknown } from '../../../policy/attributes.js';
import { inputsOf } from '../../../policy/inputs.js';
import { labelsOf, Matcher, NAME_LABEL } from '../../../policy/matching.js';
import { NAMESPACE } from '../../kinds.js';

type Condition = admissionregistration.MatchCondition;

const programs = new WeakMap<Condition, Program>();

export class Request {
  readonly attributes: Attributes;
  readonly #namespace: AtHand | undefined;

  constructor(object: KubeObject, context: Context<KubeObject>) {
    this.attributes = attributesOf(object, context);
    this.#namespace = context.surroundings?.get(NAMESPACE, '', context.id.namespace);
  }

  mayMatch(terms: admissionregistration.MatchResources, conditions: readonly Condition[] = []): boolean {
    const { objectSelector, namespaceSelector, ...rules } = terms;
    return (
      (rules.resourceRules?.length ?? 0) > 0 &&
      new Matcher(rules).match(this.attributes) !== undefined &&
      this.mayHaveLabels(objectSelector as Json) &&
      this.mayBeInNamespaceWith(namespaceSelector as Json) &&
      !conditions.some((condition) => this.#fails(condition))
    );
  }

  mayHaveLabels(selector: Json | undefined): boolean {
    const { attributes } = this;
    if (isUnknown(attributes, 'labels')) return true;
    const known = requirementsOf(selector).filter(({ key }) => !isUnknown(attributes, 'labels', key));
    return [attributes.object, attributes.old].some((one) => one && known.every((term) => meets(labelsOf(one), term)));
  }

  mayBeInNamespaceWith(selector: Json | undefined): boolean {
    if (!this.attributes.id.namespace || isUnknown(this.attributes, 'namespace')) return true;
    const namespace = this.#namespace?.doubt ? undefined : this.#namespace?.object;
    const labels = { ...(namespace && labelsOf(namespace)), [NAME_LABEL]: this.attributes.id.namespace };
    return requirementsOf(selector).every((term) => (!namespace && term.key !== NAME_LABEL) || meets(labels, term));
  }

  /** Undefined if the namespace is not known. */
  isInNamespace(patterns: readonly Json[]): boolean | undefined {
    if (isUnknown(this.attributes, 'namespace')) return undefined;
    return patterns.some((pattern) => matchesWildcard(`${pattern}`.replaceAll('?', '*'), this.attributes.id.namespace));
  }

  #fails(condition: Condition): boolean {
    const program = getOrCreate(programs, condition, () => {
      const environment = environmentOf({ stored: new Set(), hasParams: false, variables: new Map() }, releaseOf());
      return new Program(condition.expression ?? '', environment);
    });
    const result = program.evaluateOver(new LazyVariables(inputsOf(this.attributes)), this.attributes.release);
    return result.status === 'value' && result.value === false;
  }
}

/** One that is malformed, or has wildcards as Kyverno allows, rules nothing out. */
function requirementsOf(selector: Json | undefined): Selector['requirements'] {
  return orNothing(() => parseSelector((selector ?? {}) as LabelSelector).requirements) ?? [];
}
