// The last step: what the config makes of a finding.
import type { Config, Exception } from '../config/config.js';
import { matchesObject, type Subject } from '../labels/match.js';
import type { RuleFinding } from '../object/finding.js';
import type { Level, RuleInfo, Severity } from '../object/rule.js';
import { matchesWildcard } from '../object/wildcard.js';

export type Graded<Found extends RuleFinding> = Found & { severity: Severity };

export const MAX_FINDINGS_OF_AN_OBJECT = 10_000;

export class Grader {
  readonly #exceptions: readonly Exception[];
  readonly #defaults: ReadonlyMap<string, Level>;
  readonly #settings: ReadonlyMap<string, Level | undefined>;

  constructor(rules: readonly RuleInfo[], config: Config) {
    this.#exceptions = config.exceptions;
    this.#defaults = new Map(rules.map(({ id, severity }) => [id, severity]));
    this.#settings = new Map(rules.map((rule) => [rule.id, settingFor(rule, config.rules)]));
  }

  isEnabled({ id }: RuleInfo): boolean {
    return (this.#settings.get(id) ?? this.#defaults.get(id)) !== 'ignore';
  }

  expiredAt(now: Date): Exception[] {
    return this.#exceptions.filter((exception) => isExpired(exception, now));
  }

  /** `own` is a finding's, which stands in for its rule's default. */
  severityOf(rule: string, subject: Subject, now: Date, own?: Severity): Severity | 'ignored' | 'excepted' {
    const level = this.#settings.get(rule) ?? own ?? this.#defaults.get(rule) ?? 'error';
    if (level === 'ignore') return 'ignored';
    return this.#exceptions.some((one) => covers(one, rule, subject) && !isExpired(one, now)) ? 'excepted' : level;
  }

  grade<Found extends RuleFinding>(
    finding: Found,
    subject: Subject,
    now: Date,
  ): Graded<Found> | 'ignored' | 'excepted' {
    const severity = this.severityOf(finding.rule, subject, now, finding.severity);
    if (severity === 'ignored' || severity === 'excepted') return severity;
    // Any that covers it by now has expired.
    const lapsed = this.#exceptions.find((one) => one.expires !== undefined && covers(one, finding.rule, subject));
    // In Node 20, a spread that adds keys gives each result a shape of its own, which slows every later read.
    return Object.assign({}, finding, {
      severity: finding.isFailure ? 'error' : finding.isUncertain ? 'warning' : severity,
      message: lapsed ? `${finding.message} (its exception expired on ${lapsed.expires})` : finding.message,
    });
  }

  /** Without the findings that the config ignores or excepts. */
  gradeAll<Found extends RuleFinding>(findings: readonly Found[], subject: Subject, now: Date): Graded<Found>[] {
    return findings.map((finding) => this.grade(finding, subject, now)).filter((graded) => typeof graded === 'object');
  }
}

/** Exceptions expire at midnight, UTC, so a verdict holds for as long as this stays the same. */
export function dayOf(now: Date): string {
  return now.toISOString().slice(0, 'YYYY-MM-DD'.length);
}

function isExpired({ expires }: Exception, now: Date): boolean {
  return expires !== undefined && expires < dayOf(now);
}

function covers({ rule: pattern, match }: Exception, rule: string, subject: Subject): boolean {
  return matchesWildcard(pattern, rule) && matchesObject(match, subject);
}

/** The most specific setting wins, wherever it stands. Only its own id turns on a rule that is off by default. */
function settingFor({ id, severity }: RuleInfo, settings: Config['rules']): Level | undefined {
  const patterns = severity === 'ignore' ? [] : [...settings.keys()].filter((pattern) => matchesWildcard(pattern, id));
  const [longest = id] = patterns.sort((a, b) => b.length - a.length);
  return settings.get(id) ?? settings.get(longest);
}

/** Keeps a report printable whatever one object holds. Errors go first, so the verdict stands. */
export function capped<Found extends Graded<RuleFinding>>(findings: Found[]): Found[] {
  if (findings.length <= MAX_FINDINGS_OF_AN_OBJECT) return findings;
  const isWarning = ({ severity }: Found): number => Number(severity === 'warning');
  const kept = findings.sort((a, b) => isWarning(a) - isWarning(b)).slice(0, MAX_FINDINGS_OF_AN_OBJECT);
  const last = kept.pop() as Found;
  return [
    ...kept,
    {
      ...last,
      message: `${last.message} (${findings.length - MAX_FINDINGS_OF_AN_OBJECT} more findings of this object are left out)`,
    },
  ];
}
