// A user's rules may come from JavaScript, where no type stops a slip.
import type { Json } from '../object/json.js';
import { type Index, type Interception, LEVELS, OPERATIONS, type Rule } from '../object/rule.js';
import { show } from '../object/show.js';
import { UserError } from '../object/user-error.js';
import { guarded, Indexes } from './guarded.js';
import { RULES } from './index.js';

/** The programs treat these families in their own ways, and the servers leave some out. */
const OWN_FAMILIES = new Set(['input', 'kubernetes', 'references', 'policy']);

/** @throws UserError */
export function soundRules(rules: readonly Rule[], earlier: readonly Rule[] = []): Rule[] {
  const taken = new Set([...RULES, ...earlier].map(({ id }) => id));
  const indexes = new Indexes(earlier);
  return rules.map((rule) => {
    if (typeof rule?.id !== 'string') throw new UserError('every rule must be an object with an id');
    const problem = taken.has(rule.id) ? 'has the id of another rule' : problemOf(rule);
    if (problem) throw new UserError(`the rule ${show(rule.id)} ${problem}`);
    taken.add(rule.id);
    return guarded(rule, indexes);
  });
}

function familyOf(id: string): string {
  return id.slice(0, id.indexOf('/'));
}

function problemOf({ id, severity, checks, alsoOn = [], check, claims, across }: Rule): string | undefined {
  if (!/^[\w.-]+\/[\w.-]+$/.test(id)) return 'needs an id of the form FAMILY/NAME';
  if (OWN_FAMILIES.has(familyOf(id))) return `needs a family of its own, since ${familyOf(id)}/ is Keelguard's`;
  if (!LEVELS.includes(severity)) return 'needs a severity: error, warning or ignore';
  if (!areKinds(checks)) return 'needs "checks": a list of { group, kind }';
  if (!(Array.isArray(alsoOn) && alsoOn.every(isInterception)))
    return 'has an "alsoOn" that is no list of { kinds, operations, subresource }';
  if (!(check || claims || across)) return 'has none of check, claims and across';
  if ([check, claims].some((part) => part && typeof part !== 'function'))
    return 'has a check or claims that is no function';
  if (!across) return undefined;
  if (typeof across.ask !== 'function' || typeof across.answer !== 'function')
    return 'needs "ask" and "answer" in "across"';
  const { reads } = across;
  if (!(Array.isArray(reads) && reads.every(isIndex))) return 'needs "across.reads": a list of { id, kinds, entries }';
  return new Set(reads.map((index) => index.id)).size < new Set(reads).size ? 'reads two indexes of one id' : undefined;
}

function areKinds(kinds: Rule['checks']): boolean {
  return (
    Array.isArray(kinds) && kinds.every((match) => typeof match?.group === 'string' && typeof match.kind === 'string')
  );
}

function isInterception(one: Interception): boolean {
  const hasOperations = Array.isArray(one?.operations) && one.operations.every((name) => OPERATIONS.includes(name));
  return hasOperations && areKinds(one.kinds) && typeof one.subresource === 'string';
}

function isIndex(index: Index<Json>): boolean {
  return typeof index?.id === 'string' && areKinds(index.kinds) && typeof index.entries === 'function';
}
