// The objects named "exempt" and "catch-all", which every cluster has and whose specs nobody may choose.
import { isObject, type Json } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import type { flowcontrol, meta } from '../../../release/types.js';
import { type Check, isSame, isSet, type Site } from '../checks/index.js';

function everythingFor(...groups: string[]): flowcontrol.PolicyRulesWithSubjects[] {
  return [
    {
      subjects: groups.map((name) => ({ kind: 'Group', group: { name } })),
      resourceRules: [{ verbs: ['*'], apiGroups: ['*'], resources: ['*'], namespaces: ['*'], clusterScope: true }],
      nonResourceRules: [{ verbs: ['*'], nonResourceURLs: ['*'] }],
    },
  ];
}

export const mandatorySchemas: Check<flowcontrol.FlowSchema> = fixedSpecs<flowcontrol.FlowSchemaSpec>({
  exempt: {
    priorityLevelConfiguration: { name: 'exempt' },
    matchingPrecedence: 1,
    rules: everythingFor('system:masters'),
  },
  'catch-all': {
    priorityLevelConfiguration: { name: 'catch-all' },
    matchingPrecedence: 10_000,
    distinguisherMethod: { type: 'ByUser' },
    rules: everythingFor('system:unauthenticated', 'system:authenticated'),
  },
});

/** Of the level "exempt" only the type is fixed, which the check of the type sees to. */
export const mandatoryLevels: Check<flowcontrol.PriorityLevelConfiguration> =
  fixedSpecs<flowcontrol.PriorityLevelConfigurationSpec>({
    'catch-all': {
      type: 'Limited',
      limited: { nominalConcurrencyShares: 5, lendablePercent: 0, limitResponse: { type: 'Reject' } },
    },
  });

function fixedSpecs<Spec extends Json>(byName: Record<string, Spec>): Check<{ metadata: meta.ObjectMeta; spec: Spec }> {
  const specs = new Map(Object.entries(byName));
  return ({ metadata: { name = '' }, spec }, site) => {
    const fixed = specs.get(name);
    if (fixed) reportDeviations(spec, fixed, site.at('spec'));
  };
}

function reportDeviations(value: Json | undefined, fixed: Json | undefined, site: Site): void {
  if (isObject(value) && isObject(fixed)) {
    for (const field of Object.keys({ ...fixed, ...value }))
      reportDeviations(value[field], fixed[field], site.at(field));
  } else if (!isSame(value, fixed)) {
    const demand = isSet(fixed) ? `be ${JSON.stringify(fixed)}` : 'be left out';
    site.invalid(`Kubernetes fixes the spec of this object, where ${show(site.name)} must ${demand}`);
  }
}
