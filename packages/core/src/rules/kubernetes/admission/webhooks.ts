// ValidatingWebhookConfiguration and MutatingWebhookConfiguration.

import { dnsSubdomainProblem } from '../../../object/names.js';
import { show } from '../../../object/show.js';
import type { admissionregistration } from '../../../release/types.js';
import {
  all,
  between,
  type Check,
  distinct,
  each,
  firstOf,
  ifFeature,
  isSame,
  letterLabel,
  oneOf,
  ratcheted,
  ratchetedLabelSelector,
  required,
  shape,
  syntax,
  uniqueBy,
} from '../checks/index.js';
import { clientConfig, knownReviewVersion } from './client-config.js';
import { conditionsIn } from './expressions.js';
import { failurePolicy, matchPolicy, reinvocationPolicy, requestRule } from './matching.js';

/** A validating webhook has the same fields, but for reinvocationPolicy. */
type Webhook = admissionregistration.MutatingWebhook;

const name: Check<string> = syntax(
  (text) =>
    dnsSubdomainProblem(text) ??
    (text.split('.').length < 3 ? 'must have three or more parts between dots, as in "pods.example.com"' : undefined),
);

/** An object from the days of v1beta1 may keep "Unknown" or "Some". */
const sideEffects: Check<string> = firstOf(
  ratcheted(required(oneOf('None', 'NoneOnDryRun'), 'set it to "None" or "NoneOnDryRun"')),
  required(oneOf('None', 'NoneOnDryRun', 'Some', 'Unknown')),
);

const REVIEWS = new Map([
  ['authentication.k8s.io', ['selfsubjectreviews', 'tokenreviews']],
  [
    'authorization.k8s.io',
    ['localsubjectaccessreviews', 'selfsubjectaccessreviews', 'selfsubjectrulesreviews', 'subjectaccessreviews'],
  ],
]);

const noReviews: Check<admissionregistration.RuleWithOperations> = ({ apiGroups = [], resources = [] }, site) => {
  if (resources.includes('*')) return;
  for (const review of new Set(apiGroups.flatMap((group) => REVIEWS.get(group) ?? [])))
    if (resources.includes(review))
      site.dubious(`the server calls no webhook for ${show(review)}; remove it from the resources`);
};

const webhook: Check<Webhook> = shape({
  name: required(name),
  clientConfig,
  rules: each(requestRule, ifFeature('ExcludeAdmissionWebhookVirtualResources', noReviews)),
  failurePolicy,
  matchPolicy,
  namespaceSelector: ratchetedLabelSelector,
  objectSelector: ratchetedLabelSelector,
  sideEffects,
  timeoutSeconds: between(1, 30),
  admissionReviewVersions: required(
    all(distinct, each(letterLabel), ratcheted(knownReviewVersion)),
    'most webhooks take ["v1"]',
  ),
  reinvocationPolicy,
});

/** The server checks the match conditions of all webhooks, unless an update leaves all as they are. */
const conditions: Check<Webhook[]> = (webhooks, site, old = []) => {
  const isUnchanged = (hook: Webhook, index: number): boolean =>
    isSame(hook.matchConditions, old[index]?.matchConditions);
  if (webhooks.length === old.length && webhooks.every(isUnchanged)) return;
  const stored = new Set(old.flatMap((hook) => hook.matchConditions ?? []).map(({ expression }) => expression));
  each<Webhook>(shape({ matchConditions: conditionsIn({ stored }) }))(webhooks, site);
};

export const webhookConfiguration: Check<admissionregistration.MutatingWebhookConfiguration> = shape({
  webhooks: all(each(webhook), ratcheted(uniqueBy('name')), conditions),
});
