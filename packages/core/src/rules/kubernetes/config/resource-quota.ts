import { nanosOf } from '../../../object/quantity.js';
import { listed, show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  all,
  type Check,
  each,
  eachEntry,
  firstOf,
  ifFeature,
  onCreate,
  oneOf,
  refuseChange,
  required,
  type Site,
  shape,
  valuesFitOperator,
  when,
} from '../checks/index.js';
import { quotaResourceName, resourceAmounts } from '../fields/resources.js';

const POD_RESOURCES = ['pods', 'cpu', 'memory', 'requests.cpu', 'requests.memory', 'limits.cpu', 'limits.memory'];
/** The resources without a domain that each scope can limit. */
const SCOPES = new Map([
  ['Terminating', POD_RESOURCES],
  ['NotTerminating', POD_RESOURCES],
  ['BestEffort', ['pods']],
  ['NotBestEffort', POD_RESOURCES],
  ['PriorityClass', POD_RESOURCES],
  ['CrossNamespacePodAffinity', POD_RESOURCES],
  ['VolumeAttributesClass', ['persistentvolumeclaims', 'requests.storage']],
]);
/** The names of each sum of requests that has a sum of limits beside it. The first that is set counts. */
const REQUEST_NAMES = [['requests.cpu', 'cpu'], ['requests.memory', 'memory'], ['requests.ephemeral-storage']] as const;
const SCOPES_WITH_VALUES = ['PriorityClass', 'VolumeAttributesClass'];

const scopeName: Check<string> = ifFeature(
  'allowsAttributesClassQuotaScope',
  oneOf(...SCOPES.keys()),
  oneOf(...[...SCOPES.keys()].filter((scope) => scope !== 'VolumeAttributesClass')),
);

const onlyExists: Check<string> = (operator, site) => {
  if (operator !== 'Exists')
    site.notSupported(`the operator is ${show(operator)}, but this scope has no values to compare; use "Exists"`);
};

const requirement: Check<core.ScopedResourceSelectorRequirement> = firstOf(
  shape({ scopeName: required(scopeName) }),
  when(
    ({ scopeName: name = '' }) => SCOPES_WITH_VALUES.includes(name),
    shape({ operator: required(oneOf('In', 'NotIn', 'Exists', 'DoesNotExist')) }),
    shape({ operator: required(onlyExists) }),
  ),
  valuesFitOperator(undefined, 'with the operators Exists and DoesNotExist'),
);

function checkScopes(scopes: (string | undefined)[], hard: Record<string, string>, site: Site): void {
  for (const [scope, resources] of SCOPES) {
    const index = scopes.indexOf(scope);
    if (index < 0) continue;
    const stray = Object.keys(hard).find((name) => !name.includes('/') && !resources.includes(name));
    if (stray !== undefined)
      site
        .at(index)
        .invalid(`the scope ${scope} limits only ${listed(resources)}; move ${show(stray)} to another quota`);
    const opposite = scopes.indexOf(`Not${scope}`);
    if (opposite >= 0)
      site
        .at(Math.max(index, opposite))
        .invalid(`the scopes ${scope} and Not${scope} exclude each other; keep one of them`);
  }
}

const scopesFit: Check<core.ResourceQuotaSpec> = ({ hard = {}, scopes = [], scopeSelector }, site) => {
  checkScopes(scopes, hard, site.at('scopes'));
  const selected = scopeSelector?.matchExpressions?.map((expression) => expression.scopeName) ?? [];
  checkScopes(selected, hard, site.at('scopeSelector', 'matchExpressions'));
};

const requestsFitLimits: Check<Record<string, string>> = (hard, site) => {
  for (const names of REQUEST_NAMES) {
    const [request, limit] = [names.find((name) => name in hard), names[0].replace('requests', 'limits')];
    if (request && limit in hard && nanosOf(hard[request]) > nanosOf(hard[limit]))
      site
        .at({ key: request })
        .dubious(`the amount is ${hard[request]}, which is more than the ${hard[limit]} of ${limit}`);
  }
};

const scopesStay: Check<core.ResourceQuotaSpec> = (spec, site, old) => {
  if (!old) return;
  const [scopes, oldScopes] = [spec, old].map((version) => [...new Set(version.scopes)].sort().join(', ') || undefined);
  refuseChange(scopes, oldScopes, site.at('scopes'), 'once the quota exists');
};

const spec: Check<core.ResourceQuotaSpec> = shape(
  {
    hard: all(
      eachEntry({ key: quotaResourceName }),
      resourceAmounts,
      ifFeature('warnsOfQuotaRequests', onCreate(requestsFitLimits)),
    ),
    scopes: each(scopeName),
    scopeSelector: shape({ matchExpressions: each(requirement) }),
  },
  scopesFit,
  scopesStay,
);

export const resourceQuota: Check<core.ResourceQuota> = shape({ spec });
