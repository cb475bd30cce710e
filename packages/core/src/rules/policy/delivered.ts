// A policy that the input delivers. Each cluster may have its own version and bindings, so one rule stands for them all.
import { type KubeObject, typeOf } from '../../object/identity.js';
import { canonicalJson, type Json, listAt, stringAt } from '../../object/json.js';
import { distinctBy, getOrCreate, groupBy } from '../../object/maps.js';
import type { Consulted, Index, MutatingPolicy, Rule } from '../../object/rule.js';
import { type AtHand, NO_SURROUNDINGS, type Surroundings } from '../../object/surroundings.js';
import { NAMESPACE } from '../references/kinds.js';
import { asUpdateIfStored } from './attributes.js';
import { descriptionOf, parameterKindOf, policyNameOf, policyRules } from './index.js';
import { type PolicyFamily, VALIDATING } from './kinds.js';
import type { ResourceRule } from './matching.js';
import type { Delivery } from './parameters.js';
import type { Settled } from './policy.js';
import { reachOf } from './reach.js';

/** All that any cluster has under one name. They are decoded, but need not be valid. */
export interface Versions {
  name: string;
  policies: readonly KubeObject[];
  bindings: readonly KubeObject[];
}

export function deliveredRule(versions: Versions): Rule {
  const inForce = new InForce(VALIDATING, versions.name, policyRules);
  const denies = versions.bindings.some((binding) => listAt(binding, 'spec', 'validationActions').includes('Deny'));
  const common = commonTo(versions);
  return {
    ...common,
    severity: denies ? 'error' : 'warning',
    judgesMade: true,
    across: {
      reads: readsOf(versions),
      // It has all that it needs in the surroundings, so the question is the findings.
      ask: (object, context) =>
        inForce.around(context.surroundings)?.across?.ask(object, asUpdateIfStored(object, context)),
      answer: (question) => (question as unknown as Settled).findings,
    },
  };
}

export function commonTo(versions: Versions): Omit<MutatingPolicy, 'severity' | 'requests' | 'reads' | 'invocations'> {
  const { name, policies } = versions;
  const rules = policies.flatMap((policy) => listAt(policy, 'spec', 'matchConstraints', 'resourceRules'));
  return {
    id: `policy/${name}`,
    description: descriptionOf(policies[0] as KubeObject),
    remedy: '',
    checks: reachOf(distinctBy(rules, canonicalJson) as ResourceRule[]).checks,
    consults: parametersOf(versions),
    isDelivered: true,
  };
}

function parametersOf({ policies, bindings }: Versions): Consulted[] {
  const names = new Set(bindings.map((binding) => stringAt(binding, 'spec', 'paramRef', 'name') || undefined));
  const kinds = policies.flatMap((policy) => parameterKindOf(policy) ?? []).map(typeOf);
  return distinctBy(kinds, canonicalJson).flatMap((kind) => [...names].map((name) => ({ ...kind, name })));
}

/** It gathers no facts, and only tells what to read from a cluster. */
export function readsOf(versions: Versions): Index<Json>[] {
  const text = canonicalJson([...versions.policies, ...versions.bindings].map(({ spec = null }) => spec));
  const readsNamespaces = /namespaceObject|"namespaceSelector":\{"/.test(text);
  const parameters = parametersOf(versions).map(({ group, kind }) => ({ group, kind }));
  const kinds = [...(readsNamespaces ? [NAMESPACE] : []), ...parameters];
  return kinds.map((kind) => ({ id: `policy/delivered/${kind.group}/${kind.kind}`, kinds: [kind], entries: () => [] }));
}

const bindingsByPolicy = new WeakMap<readonly AtHand[], Map<string, AtHand[]>>();

/** Finds the version that a cluster has, and compiles each only once. */
export class InForce<Compiled> {
  /** Objects come cluster by cluster. */
  #last: { surroundings: Surroundings; compiled: Compiled | null } | undefined;
  readonly #byContent = new Map<string, Compiled | null>();
  readonly #numbers = new Map<string, number>();
  readonly #numberByObject = new WeakMap<KubeObject, number>();

  constructor(
    private readonly family: PolicyFamily,
    private readonly name: string,
    private readonly compile: (objects: readonly KubeObject[], delivery: Delivery) => Compiled[],
  ) {}

  around(surroundings = NO_SURROUNDINGS): Compiled | null {
    if (this.#last?.surroundings !== surroundings) this.#last = { surroundings, compiled: this.#find(surroundings) };
    return this.#last.compiled;
  }

  #find(surroundings: Surroundings): Compiled | null {
    const all = surroundings.list(this.family.binding, '');
    const bindings = getOrCreate(bindingsByPolicy, all, () => groupBy(all, ({ object }) => policyNameOf(object))).get(
      this.name,
    );
    const policy = bindings && surroundings.get(this.family.policy, '', this.name);
    if (!policy) return null;
    const sure = bindings.filter(({ doubt }) => doubt === undefined);
    const parts = [policy, ...(sure.length > 0 ? sure : bindings)];
    const doubt = parts.find((part) => part.doubt)?.doubt;
    const mayBeNew = parts.some(({ origin, hides }) => origin === 'input' && !hides);
    const objects = parts.map(({ object }) => object);
    const key = [...objects.map((object) => this.#numberOf(object)), doubt, mayBeNew].join();
    return getOrCreate(this.#byContent, key, () => this.compile(objects, { doubt, mayBeNew })[0] ?? null);
  }

  /** Equal for the copies that many clusters get. */
  #numberOf(object: KubeObject): number {
    return getOrCreate(this.#numberByObject, object, () => {
      const content = canonicalJson([stringAt(object, 'metadata', 'name'), object.spec ?? null]);
      return getOrCreate(this.#numbers, content, () => this.#numbers.size);
    });
  }
}
