// A dry run meets the cluster as it is. This finds a change of the same sync after which admission may answer otherwise.
import { describeObject, type Identity, type KubeObject, typeOf } from '@keelguard/core/object/identity';
import { stringAt } from '@keelguard/core/object/json';
import { type KindMatch, matchesKind } from '@keelguard/core/object/rule';
import {
  LIMIT_RANGE,
  MUTATING_WEBHOOKS,
  PRIORITY_CLASS,
  RESOURCE_QUOTA,
  RUNTIME_CLASS,
  STORAGE_CLASS,
  WEBHOOK_RULE_KINDS,
} from '@keelguard/core/rules/admission/kinds';
import { nameOf, parameterKindOf, policyNameOf } from '@keelguard/core/rules/policy/index';
import { SERVICE, SERVICE_ACCOUNT, VOLUME_CLAIM, WORKLOADS } from '@keelguard/core/rules/references/kinds';
import { podSpecOf } from '@keelguard/core/rules/references/pod-spec';
import { readPolicies } from '../live/policies.js';
import { isNamespace } from './kinds.js';
import { toDelete } from './leftovers.js';
import type { Plan, Planned } from './plan.js';
import type { Rehearsal } from './rehearsal.js';

const registrations = (...kinds: string[]): KindMatch[] =>
  kinds.map((kind) => ({ group: 'admissionregistration.k8s.io', kind }));

const MUTATORS = [
  MUTATING_WEBHOOKS,
  ...registrations('MutatingAdmissionPolicy', 'MutatingAdmissionPolicyBinding'),
  ...WEBHOOK_RULE_KINDS,
];
const DEFAULTERS = [LIMIT_RANGE, PRIORITY_CLASS, RUNTIME_CLASS, STORAGE_CLASS];
const VALIDATORS = registrations(
  'ValidatingAdmissionPolicy',
  'ValidatingAdmissionPolicyBinding',
  'ValidatingWebhookConfiguration',
);

/** Besides the mutators. Any other rule is a policy. */
const CONSULTED: Record<string, readonly KindMatch[]> = {
  'admission/pod': DEFAULTERS,
  'admission/pod-security': [],
  'admission/limit-range': [LIMIT_RANGE],
  'admission/quota': [...DEFAULTERS, RESOURCE_QUOTA],
  'admission/allocation': [SERVICE],
};

type Filter = (id: Identity) => boolean;

export class PendingChanges {
  #policies: Promise<KubeObject[]> | undefined;

  constructor(
    private readonly plan: Plan,
    private readonly rehearsal: Rehearsal,
  ) {}

  /** Such as "creates LimitRange shop/limits". */
  async bearingOn(subject: Planned, rule: string): Promise<string | undefined> {
    const { namespace } = subject.id;
    const account = stringAt(podSpecOf(subject.manifest).value, 'serviceAccountName');
    const kinds = [...MUTATORS, ...(CONSULTED[rule] ?? [...DEFAULTERS, ...VALIDATORS])];
    const parameters = await this.#parameterFilters(rule, namespace);
    // Services share their ports and addresses across namespaces.
    const isNear: Filter = (id) => !id.namespace || id.namespace === namespace || rule === 'admission/allocation';
    // Selectors read the labels of these alone. A chart changes those of all its objects with each version.
    const isSelected: Filter = (id) => isNamespace(id, namespace) || parameters.some((isParameter) => isParameter(id));
    const bears: Filter = (id) =>
      isSelected(id) ||
      (isNear(id) && (matchesKind(kinds, id) || (matchesKind([SERVICE_ACCOUNT], id) && id.name === account)));
    return this.#first(subject, this.plan.declared, bears, isSelected);
  }

  /** A change that may give back some of the namespace's quota. What is created can only take more. */
  async freeing(subject: Planned): Promise<string | undefined> {
    const { id: own } = subject;
    const kinds = [...WORKLOADS, VOLUME_CLAIM, SERVICE, own];
    const existing = this.plan.declared.filter(({ live }) => live);
    return this.#first(subject, existing, (id) => id.namespace === own.namespace && matchesKind(kinds, id));
  }

  async #first(
    subject: Planned,
    others: readonly Planned[],
    bears: Filter,
    isSelected: Filter = () => false,
  ): Promise<string | undefined> {
    const pruned = toDelete(this.plan.leftovers).find(({ id }) => bears(id));
    if (pruned) return `deletes ${describeObject(pruned.id)}`;
    for (const other of others) {
      if (other === subject || !bears(other.id)) continue;
      if (await this.rehearsal.changes(other, { heedsLabels: isSelected(other.id) }))
        return `${other.live ? 'changes' : 'creates'} ${describeObject(other.id)}`;
    }
    return undefined;
  }

  /** By the source's policies, and by those of the cluster's that the account may read. */
  async #parameterFilters(rule: string, namespace: string): Promise<Filter[]> {
    const { discovery, declared } = this.plan;
    this.#policies ??= readPolicies({ client: this.rehearsal.client, discovery, warn: () => {} }).then(({ objects }) =>
      objects.concat(declared.flatMap(({ id, manifest }) => (id.group === MUTATING_WEBHOOKS.group ? manifest : []))),
    );
    const all = await this.#policies;
    return all.flatMap((policy) => {
      const kind = parameterKindOf(policy);
      if (!kind || !(matchesKind(MUTATORS, typeOf(policy)) || rule === `policy/${nameOf(policy)}`)) return [];
      return all
        .filter((binding) => binding.kind === `${policy.kind}Binding` && policyNameOf(binding) === nameOf(policy))
        .map((binding) => parametersOf(binding, typeOf(kind), namespace));
    });
  }
}

/** A selector is taken to match any, since the sync may change labels too. */
function parametersOf(binding: KubeObject, kind: KindMatch, ofSubject: string): Filter {
  const name = stringAt(binding, 'spec', 'paramRef', 'name');
  const namespace = stringAt(binding, 'spec', 'paramRef', 'namespace') || ofSubject;
  return (id) =>
    matchesKind([kind], id) && (!name || id.name === name) && (!id.namespace || id.namespace === namespace);
}
