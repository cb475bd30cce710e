// The team's own rules that no test has shown to find anything.
import type { Ruleset } from '../../engine/ruleset.js';
import type { LabelRequirement } from '../../labels/label-rules.js';
import { type MutatingPolicy, matchesKind, type RuleInfo } from '../../object/rule.js';
import type { Test, Untripped } from '../../report/test/result.js';
import { kindsMadeFrom } from '../../rules/admission/kinds.js';
import { RULES } from '../../rules/index.js';
import { requiredLabels } from '../../rules/labels/required.js';
import type { LoadedObject } from '../load/loaded-file.js';

export interface Tried {
  test: Test;
  /** Undefined for a document that is no object. */
  loaded: LoadedObject | undefined;
}

/** @param all has the policies of the input too */
export function untrippedRules(rules: Ruleset, all: readonly RuleInfo[], tried: readonly Tried[]): Untripped[] {
  const tripping = (id: string): LoadedObject[] =>
    tried.flatMap(({ test, loaded }) => (loaded && trips(test, id) ? loaded : []));
  const builtIn = new Set(RULES.map(({ id }) => id));
  const types = tried.flatMap(({ loaded }) => (loaded ? [loaded.id, ...kindsMadeFrom(loaded.id)] : []));
  // A mutating policy has a finding only if it fails, so any test of its kinds may be for it.
  const mayBeTested = (rule: RuleInfo): boolean =>
    isMutating(rule) && types.some((type) => matchesKind(rule.checks, type));
  const added = all.filter((rule) => !builtIn.has(rule.id) && !mayBeTested(rule) && rules.grader.isEnabled(rule));
  const required = requiredLabels([]);
  const requirements = rules.grader.isEnabled(required) ? rules.config.labels.require : [];
  const lacking = tripping(required.id);
  return [
    ...[...new Set(added.map(({ id }) => id))].filter((id) => tripping(id).length === 0).map((rule) => ({ rule })),
    ...requirements
      .filter((requirement) => !lacking.some((loaded) => misses(loaded, requirement, rules)))
      .map(({ selector }) => ({ rule: required.id, selector: selector.toString() })),
  ];
}

const isMutating = (rule: RuleInfo): rule is MutatingPolicy => 'invocations' in rule;

/** A rule that threw, or that lacked what it needs for a verdict, has shown nothing. */
function trips({ outcome }: Test, id: string): boolean {
  return outcome.findings.some(({ rule, isFailure, isUncertain }) => rule === id && !isFailure && !isUncertain);
}

/** All requirements share one rule id. */
function misses({ id, stamped: { object } }: LoadedObject, requirement: LabelRequirement, rules: Ruleset): boolean {
  const { kubernetesVersion, schemas } = rules;
  const context = { id, kubernetesVersion, resource: schemas.resourceOf(object), builtIn: false };
  return (requiredLabels([requirement]).check?.(object, context).length ?? 0) > 0;
}
