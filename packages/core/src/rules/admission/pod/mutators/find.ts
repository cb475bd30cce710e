import type { KubeObject } from '../../../../object/identity.js';
import { isObject, type Json, listAt, objectAt, stringAt, valueAt } from '../../../../object/json.js';
import type { Context } from '../../../../object/rule.js';
import { show } from '../../../../object/show.js';
import type { AtHand } from '../../../../object/surroundings.js';
import { matchesWildcard } from '../../../../object/wildcard.js';
import type { admissionregistration } from '../../../../release/types.js';
import { Request } from './request.js';

/** Names the first that may change the object. */
export function findMutator(
  atHand: readonly AtHand[],
  object: KubeObject,
  context: Context<KubeObject>,
): string | undefined {
  const request = new Request(object, context);
  for (const { id, object: mutator } of atHand) {
    const named = `${id.kind} ${show(id.name)}`;
    if (id.group.endsWith('gatekeeper.sh')) {
      if (gatekeeperMutates(mutator.spec, request)) return `Gatekeeper's ${named}`;
    } else if (id.group.endsWith('kyverno.io')) {
      if (kyvernoMutates(mutator.spec, request)) return `Kyverno's ${named}`;
    } else {
      const webhook = webhookFor(mutator as admissionregistration.MutatingWebhookConfiguration, request);
      if (webhook) return `the webhook ${show(webhook.name)} of the ${named}`;
    }
  }
  return undefined;
}

function webhookFor(
  { webhooks = [] }: admissionregistration.MutatingWebhookConfiguration,
  request: Request,
): admissionregistration.MutatingWebhook | undefined {
  return webhooks.find(({ rules: resourceRules, matchPolicy, objectSelector, namespaceSelector, matchConditions }) =>
    request.mayMatch({ resourceRules, matchPolicy, objectSelector, namespaceSelector }, matchConditions),
  );
}

function gatekeeperMutates(spec: Json | undefined, request: Request): boolean {
  const { group, kind } = request.attributes.id;
  const has = (list: Json[], name: string): boolean => list.length === 0 || list.includes(name) || list.includes('*');
  const coversKind = (entries: Json[], groups: string): boolean =>
    entries.length === 0 || entries.some((one) => has(listAt(one, groups), group) && has(listAt(one, 'kinds'), kind));
  const match = valueAt(spec, 'match');
  return (
    coversKind(listAt(spec, 'applyTo'), 'groups') &&
    coversKind(listAt(match, 'kinds'), 'apiGroups') &&
    stringAt(match, 'scope') !== 'Cluster' &&
    request.isInNamespace(listAt(match, 'excludedNamespaces')) !== true &&
    mayBeSelected(match, 'labelSelector', request)
  );
}

function kyvernoMutates(spec: Json | undefined, request: Request): boolean {
  if (valueAt(spec, 'admission') === false) return false;
  const constraints = valueAt(spec, 'matchConstraints');
  if (isObject(constraints)) {
    const resourceRules = listAt(constraints, 'resourceRules').filter(isObject).map(asResourceRule);
    const conditions = listAt(spec, 'matchConditions').filter((one) => stringAt(one, 'expression'));
    const { objectSelector, namespaceSelector } = constraints;
    const terms = { resourceRules, objectSelector, namespaceSelector } as admissionregistration.MatchResources;
    return request.mayMatch(terms, conditions as admissionregistration.MatchCondition[]);
  }
  return listAt(spec, 'rules').some((rule) => changesRequest(rule) && kyvernoRuleMatches(rule, request));
}

/** Nothing has validated it, if its CRD is not at hand. */
function asResourceRule(rule: Json): admissionregistration.NamedRuleWithOperations {
  const texts = (field: string): string[] => listAt(rule, field).map(String);
  const fields = ['apiGroups', 'apiVersions', 'operations', 'resources'];
  return Object.fromEntries(fields.map((field) => [field, texts(field)]));
}

/** A rule with targets changes other objects, and one that verifies images adds their digests. */
function changesRequest(rule: Json): boolean {
  const mutate = objectAt(rule, 'mutate');
  if (Object.keys(mutate).length > 0) return mutate.targets === undefined;
  return listAt(rule, 'verifyImages').some((one) => valueAt(one, 'mutateDigest') !== false);
}

function kyvernoRuleMatches(rule: Json, request: Request): boolean {
  const { kind } = request.attributes.id;
  const hasKind = (resources: Json | undefined): boolean => {
    const kinds = listAt(resources, 'kinds');
    return kinds.length === 0 || kinds.some((one) => matchesWildcard(`${one}`.split('/').at(-1) ?? '', kind));
  };
  const mayMatch = (filter: Json): boolean =>
    hasKind(valueAt(filter, 'resources')) && mayBeSelected(valueAt(filter, 'resources'), 'selector', request);
  // An exclusion with any other term may not hold.
  const excludes = (filter: Json): boolean => {
    const resources = objectAt(filter, 'resources');
    const isPlain =
      isObject(filter) &&
      Object.keys(filter).length === 1 &&
      Object.keys(resources).every((term) => term === 'kinds' || term === 'namespaces');
    return isPlain && hasKind(resources) && request.isInNamespace(listAt(resources, 'namespaces')) === true;
  };
  return holds(valueAt(rule, 'match'), mayMatch) && !holds(valueAt(rule, 'exclude'), excludes);
}

function holds(filters: Json | undefined, test: (filter: Json) => boolean): boolean {
  const [any, all] = [listAt(filters, 'any'), listAt(filters, 'all')];
  if (any.length > 0) return any.some(test);
  return all.length > 0 ? all.every(test) : filters !== undefined && test(filters);
}

/** The terms that both engines have. `byLabels` is the name of the selector for the object's own. */
function mayBeSelected(terms: Json | undefined, byLabels: string, request: Request): boolean {
  const namespaces = listAt(terms, 'namespaces');
  return (
    (namespaces.length === 0 || request.isInNamespace(namespaces) !== false) &&
    request.mayHaveLabels(valueAt(terms, byLabels)) &&
    request.mayBeInNamespaceWith(valueAt(terms, 'namespaceSelector'))
  );
}
