// A cluster's policy that reads the user may match every object. That is one thing to know, not thousands.
import { getOrCreate } from '../../object/maps.js';
import { counted } from '../../object/show.js';
import type { CheckResult, ObjectFinding, ObjectResult } from '../../report/result.js';
import type { Input } from '../load/load.js';

/** So many objects keep their warning. */
const MAX_OBJECTS = 10;

/** The config's own policies are left alone, since whoever reads the report can change them. */
export function foldUnevaluatedPolicies({ outcomes }: CheckResult, inputs: readonly Input[]): void {
  const policies = inputs.flatMap(({ rules: { config } }) => [...config.addedRules, ...config.mutatingPolicies]);
  const ofClusters = new Set(policies.filter((one) => one.isDelivered || one.isOfCluster).map(({ id }) => id));
  if (ofClusters.size === 0) return;
  const groups = new Map<string, Map<ObjectResult, ObjectFinding[]>>();
  for (const outcome of outcomes)
    for (const finding of outcome.findings) {
      const { rule, isUnevaluated, offences, isOld } = finding;
      if (!isUnevaluated || !ofClusters.has(rule)) continue;
      const group = getOrCreate(groups, JSON.stringify([rule, offences, isOld === true]), () => new Map());
      getOrCreate(group, outcome, () => []).push(finding);
    }
  for (const group of groups.values()) {
    if (group.size <= MAX_OBJECTS) continue;
    const [last, ...others] = [...group].slice(MAX_OBJECTS - 1);
    for (const finding of last?.[1] ?? [])
      finding.message += ` (the same warning on ${counted(others.length, 'more object')} is left out)`;
    for (const [outcome, findings] of others)
      outcome.findings = outcome.findings.filter((one) => !findings.includes(one));
  }
}
