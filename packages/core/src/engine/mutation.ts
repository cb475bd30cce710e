// Mutating admission: what the server changes in an object between decoding and validating it.
import { type RuleFinding, under } from '../object/finding.js';
import type { KubeObject } from '../object/identity.js';
import type { Context } from '../object/rule.js';
import type { Decoded } from '../schema/schemas.js';
import { runRule } from './rule-failure.js';
import type { Ruleset } from './ruleset.js';

export interface Mutated {
  /** The very object that was given, if nothing changed it. */
  object: KubeObject;
  findings: RuleFinding[];
}

export function mutate(
  rules: Ruleset,
  object: KubeObject,
  context: Context<KubeObject>,
  failures: RuleFinding[],
): Mutated {
  const mutated: Mutated = { object, findings: [] };
  for (const mutator of rules.forKind(context.id).mutators) {
    runRule(mutator, context.id, failures, () => {
      const mutation = mutator.mutate(mutated.object, context);
      mutated.object = mutation?.object ?? mutated.object;
      for (const finding of mutation?.findings ?? []) mutated.findings.push(under(mutator, finding));
    });
  }
  return mutated;
}

export function withObject(decoded: Decoded, object: KubeObject): Decoded {
  if (object === decoded.object) return decoded;
  return { ...decoded, object, submission: decoded.submission && { ...decoded.submission, object } };
}
