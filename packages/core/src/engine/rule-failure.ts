import { invalid, type RuleFinding, under } from '../object/finding.js';
import { describeObject, type Identity } from '../object/identity.js';

/** Runs a rule's own code. If that throws, the failure is added to the list. */
export function runRule(rule: { id: string }, id: Identity, failures: RuleFinding[], work: () => void): void {
  try {
    work();
  } catch (cause) {
    const message = `the rule ${rule.id} failed on ${describeObject(id)}: ${cause}`;
    failures.push({ ...under(rule, invalid([], message)), offences: [message], isFailure: true });
  }
}
