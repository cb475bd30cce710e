// Which requests a webhook, a policy or a binding applies to.

import { show } from '../../../object/show.js';
import type { admissionregistration } from '../../../release/types.js';
import {
  all,
  alone,
  type Check,
  distinct,
  each,
  firstOf,
  labelSelector,
  oneOf,
  pathSegment,
  required,
  shape,
} from '../checks/index.js';

export const failurePolicy: Check<string> = oneOf('Fail', 'Ignore');
export const reinvocationPolicy: Check<string> = oneOf('Never', 'IfNeeded');
export const matchPolicy: Check<string> = oneOf('Equivalent', 'Exact');

const filledEntry: Check<string> = (entry, site) => {
  if (entry === '') site.required(`an entry of ${show(site.name)} is empty; fill it in, or remove it`);
};

/** The server looks only at the last entry that has no subresource, so it takes `[pods, "*"]`. */
const uncoveredResources: Check<string[]> = (resources, site) => {
  if (!resources.includes('*')) return;
  const last = resources.findLast((resource) => resource !== '' && !resource.includes('/'));
  if (last !== '*') site.invalid(`"*" already covers ${show(last)}; remove one of the two`);
};

/** A wildcard only counts against the entries after it. */
const uncoveredSubresources: Check<string[]> = (resources, site) => {
  const earlier = new Set<string>();
  for (const [index, entry] of resources.entries()) {
    const slash = entry.indexOf('/');
    if (slash < 0) continue;
    const cover = [`${entry.slice(0, slash)}/*`, `*${entry.slice(slash)}`].find((wildcard) => earlier.has(wildcard));
    if (cover) site.at(index).invalid(`${show(cover)} already covers ${show(entry)}; remove one of the two`);
    earlier.add(entry);
  }
};

export const requestRule: Check<admissionregistration.RuleWithOperations> = shape({
  operations: required(all(alone('*'), each(oneOf('CREATE', 'UPDATE', 'DELETE', 'CONNECT', '*')))),
  apiGroups: required(alone('*'), 'write [""] for the core group'),
  apiVersions: required(all(alone('*'), each(filledEntry))),
  resources: required(all(each(filledEntry), firstOf(alone('*/*'), all(uncoveredResources, uncoveredSubresources)))),
  scope: oneOf('Cluster', 'Namespaced', '*'),
});

const namedRules: Check<admissionregistration.NamedRuleWithOperations[]> = each(
  requestRule,
  shape({ resourceNames: all(each(pathSegment), distinct) }),
);

export const matchResources: Check<admissionregistration.MatchResources> = shape({
  matchPolicy,
  namespaceSelector: labelSelector,
  objectSelector: labelSelector,
  resourceRules: namedRules,
  excludeResourceRules: namedRules,
});

const mutableOperation: Check<string> = (operation, site) => {
  if (operation === 'DELETE') site.notSupported('a mutating policy cannot match "DELETE"; remove it');
};

/** The server takes "*", and an exclusion of "DELETE". */
export const mutableOperations: Check<admissionregistration.MatchResources> = shape({
  resourceRules: each(shape({ operations: each(mutableOperation) })),
});
