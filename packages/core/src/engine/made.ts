// Puts what a controller would make from a manifest through admission, and adds the outcome to the manifest's own.
import { type RuleFinding, under } from '../object/finding.js';
import type { KubeObject } from '../object/identity.js';
import { relayed } from '../object/relay.js';
import type { Context } from '../object/rule.js';
import { madeFrom } from '../rules/admission/made/index.js';
import type { Contribution, Question } from './ledger.js';
import { mutate } from './mutation.js';
import { runRule } from './rule-failure.js';
import type { Ruleset } from './ruleset.js';

export interface Outcome {
  findings: RuleFinding[];
  failures: RuleFinding[];
  questions: Question[];
  facts: Contribution['facts'];
}

export function judgeMade(rules: Ruleset, manifest: KubeObject, own: Context<KubeObject>, outcome: Outcome): void {
  for (const { id, object: sent, relay, count } of madeFrom(manifest, own)) {
    const context: Context<KubeObject> = {
      id,
      resource: rules.schemas.resourceOf(sent),
      kubernetesVersion: own.kubernetesVersion,
      featureGates: own.featureGates,
      builtIn: true,
      surroundings: own.surroundings,
      madeFrom: { object: manifest, context: own, count },
    };
    const { object, findings } = mutate(rules, sent, context, outcome.failures);
    const { rules: all, indexes } = rules.forKind(id);
    for (const rule of all) {
      if (!rule.judgesMade) continue;
      runRule(rule, own.id, outcome.failures, () => {
        for (const finding of rule.check?.(object, context) ?? []) findings.push(under(rule, finding));
        const question = rule.across?.ask(object, context);
        if (question !== undefined) outcome.questions.push({ rule, question, relay });
      });
    }
    for (const one of indexes) {
      if (!one.countsMade) continue;
      runRule(one, own.id, outcome.failures, () => {
        for (const [key, fact] of one.entries(object, id, context)) outcome.facts.push({ index: one.id, key, fact });
      });
    }
    for (const finding of findings) outcome.findings.push(relayed(finding, relay));
  }
}
