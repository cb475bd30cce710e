// A user's rules may come from JavaScript, where no type stops a slip.
import type { PathSegment } from '../object/field-path.js';
import type { Finding } from '../object/finding.js';
import type { Json } from '../object/json.js';
import { UserError } from '../user-error.js';
import { show } from '../wording/show.js';
import { RULES } from './index.js';
import { type Claim, type Index, LEVELS, type Rule } from './rule.js';

/** The programs treat these families in their own ways, and the servers leave some out. */
const OWN_FAMILIES = new Set(['input', 'kubernetes', 'references', 'policy']);

/**
 * The rules, made to throw where they would return what is no list of findings, claims or entries.
 * @throws UserError
 */
export function soundRules(rules: readonly Rule[], earlier: readonly Rule[] = []): Rule[] {
  const taken = new Set([...RULES, ...earlier].map(({ id }) => id));
  return rules.map((rule) => {
    if (typeof rule?.id !== 'string') throw new UserError('every rule must be an object with an id');
    const problem = taken.has(rule.id) ? 'has the id of another rule' : problemOf(rule);
    if (problem) throw new UserError(`the rule ${show(rule.id)} ${problem}`);
    taken.add(rule.id);
    return guarded(rule);
  });
}

function familyOf(id: string): string {
  return id.slice(0, id.indexOf('/'));
}

function problemOf({ id, severity, checks, check, claims, across }: Rule): string | undefined {
  if (!/^[\w.-]+\/[\w.-]+$/.test(id)) return 'needs an id of the form FAMILY/NAME';
  if (OWN_FAMILIES.has(familyOf(id))) return `needs a family of its own, since ${familyOf(id)}/ is Keelguard's`;
  if (!LEVELS.includes(severity)) return 'needs a severity: error, warning or ignore';
  if (!areKinds(checks)) return 'needs "checks": a list of { group, kind }';
  if (!(check || claims || across)) return 'has none of check, claims and across';
  if ([check, claims].some((part) => part && typeof part !== 'function'))
    return 'has a check or claims that is no function';
  if (!across) return undefined;
  if (typeof across.ask !== 'function' || typeof across.answer !== 'function')
    return 'needs "ask" and "answer" in "across"';
  return Array.isArray(across.reads) && across.reads.every(isIndex)
    ? undefined
    : 'needs "across.reads": a list of { id, kinds, entries }';
}

function areKinds(kinds: Rule['checks']): boolean {
  return (
    Array.isArray(kinds) && kinds.every((match) => typeof match?.group === 'string' && typeof match.kind === 'string')
  );
}

function isIndex(index: Index<Json>): boolean {
  return typeof index?.id === 'string' && areKinds(index.kinds) && typeof index.entries === 'function';
}

function guarded(rule: Rule): Rule {
  const { check, claims, across, description, remedy } = rule;
  return {
    ...rule,
    description: String(description ?? ''),
    remedy: String(remedy ?? ''),
    check: check && ((object, context) => findingsIn(check.call(rule, object, context), 'check')),
    claims: claims && ((object, context) => claimsIn(claims.call(rule, object, context))),
    across: across && {
      reads: across.reads,
      ask: (object, context) => settled(across.ask(object, context), 'ask'),
      answer: (question, inventory) => findingsIn(across.answer(question, inventory), 'answer'),
    },
  };
}

function findingsIn(returned: Finding[], from: string): Finding[] {
  return listIn(returned, from).map((finding) => {
    if (typeof finding?.message !== 'string' || !isPath(finding.field ?? []))
      throw new TypeError(`${from} must return findings, such as invalid(['spec', 'replicas'], 'why')`);
    const severity = finding.severity === 'error' || finding.severity === 'warning' ? finding.severity : undefined;
    return { ...finding, type: finding.type ?? 'FieldValueInvalid', field: finding.field ?? [], severity };
  });
}

function claimsIn(returned: Claim[]): Claim[] {
  return listIn(returned, 'claims').map((claim) => {
    if (typeof claim?.key === 'string' && isPath(claim.field)) return claim;
    throw new TypeError("claims must return claims, such as { key: 'text', field: ['spec', 'host'] }");
  });
}

function listIn<Item>(returned: Item[] | undefined, from: string): Item[] {
  const list = settled(returned, from) ?? [];
  if (Array.isArray(list)) return list;
  throw new TypeError(`${from} must return an array`);
}

function settled<Value>(returned: Value, from: string): Value {
  if (!(returned instanceof Promise)) return returned;
  // Nobody waits for it, and its failure would end the process.
  returned.catch(() => {});
  throw new TypeError(`${from} must not be async`);
}

function isPath(field: readonly PathSegment[]): boolean {
  const isSegment = (one: PathSegment): boolean =>
    typeof one === 'object' ? typeof one?.key === 'string' : typeof one === 'string' || typeof one === 'number';
  return Array.isArray(field) && field.every(isSegment);
}
