// One config's rules as a server runs them: on objects that the API server has already decoded and defaulted.
import type { Config } from '../config/config.js';
import { kindsOf, type Match, type Subject } from '../config/match.js';
import type { RuleFinding } from '../object/finding.js';
import type { KindMatch, Rule, RuleInfo } from '../rules/rule.js';
import { dayOf, type Graded, Grader } from './grading.js';
import type { Needs, Pipeline } from './pipeline.js';
import { setUpEngine } from './setup.js';

/** Secret, or too busy: a server touches these only if they are named. */
const SPARED: readonly KindMatch[] = [
  { group: '', kind: 'Secret' },
  { group: '', kind: 'Event' },
  { group: 'events.k8s.io', kind: 'Event' },
  { group: 'coordination.k8s.io', kind: 'Lease' },
  { group: 'wgpolicyk8s.io', kind: '*' },
];

const isApiServersJob = ({ id }: RuleInfo): boolean => id.startsWith('kubernetes/');

export class ServerRules {
  readonly pipeline: Pipeline;
  readonly needs: Needs;
  readonly #rules: readonly RuleInfo[];
  #graded: { day: string; grader: Grader } | undefined;

  constructor(
    readonly config: Config,
    added: readonly Rule[] = [],
  ) {
    const { require, stamp } = config.labels;
    const { pipeline, rules } = setUpEngine({
      config: { ...config, labels: { require: require.map(withSparedKinds), stamp: stamp.map(withSparedKinds) } },
      rules: added.map((rule) => ({ ...rule, checks: sparing(rule.checks) })),
      leavesOut: isApiServersJob,
      // Only exceptions depend on the time, and grade() is given its own.
      now: new Date(0),
    });
    this.pipeline = pipeline;
    this.needs = pipeline.needs();
    this.#rules = rules;
  }

  /** Without the findings that the config ignores or excepts. */
  grade<Found extends RuleFinding>(findings: readonly Found[], subject: Subject, now: Date): Graded<Found>[] {
    if (findings.length === 0) return [];
    const day = dayOf(now);
    if (this.#graded?.day !== day) this.#graded = { day, grader: new Grader(this.#rules, this.config, now) };
    const { grader } = this.#graded;
    return findings.map((finding) => grader.grade(finding, subject)).filter((graded) => typeof graded === 'object');
  }
}

function withSparedKinds<Entry extends { match: Match }>(entry: Entry): Entry {
  return { ...entry, match: { ...entry.match, kinds: sparing(kindsOf(entry.match)) } };
}

function sparing(kinds: readonly KindMatch[]): KindMatch[] {
  return kinds.map((match) => (match.kind === '*' ? { ...match, except: SPARED } : match));
}
