import { UserError } from '../user-error.js';
import { show } from '../wording/show.js';
import { RULES } from './index.js';
import { LEVELS, type Rule } from './rule.js';

/**
 * A user's rules may come from JavaScript, where no type stops a slip.
 * @throws UserError
 */
export function assertSoundRules(rules: readonly Rule[]): void {
  const taken = new Set(RULES.map(({ id }) => id));
  for (const rule of rules) {
    if (typeof rule?.id !== 'string') throw new UserError('every rule must be an object with an id');
    const problem = taken.has(rule.id) ? 'has the id of another rule' : problemOf(rule);
    if (problem) throw new UserError(`the rule ${show(rule.id)} ${problem}`);
    taken.add(rule.id);
  }
}

function problemOf({ id, severity, checks, check, claims, across }: Rule): string | undefined {
  if (!/^[\w.-]+\/[\w.-]+$/.test(id)) return 'needs an id of the form FAMILY/NAME';
  if (!LEVELS.includes(severity)) return 'needs a severity: error, warning or ignore';
  if (
    !Array.isArray(checks) ||
    checks.some((match) => typeof match?.group !== 'string' || typeof match.kind !== 'string')
  ) {
    return 'needs "checks": a list of { group, kind }';
  }
  return check || claims || across ? undefined : 'has none of check, claims and across';
}
