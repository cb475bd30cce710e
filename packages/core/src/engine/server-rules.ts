// One config's rules as a server runs them: on objects that the API server has already decoded and defaulted.
import type { Config } from '../config/config.js';
import { kindsOf, type Match, type Subject } from '../labels/match.js';
import { CLUSTER_KINDS, exceptUnlessNamed } from '../labels/spared/kinds.js';
import type { RuleFinding } from '../object/finding.js';
import type { Interception, KindMatch, Rule, RuleInfo } from '../object/rule.js';
import { matchesWildcard } from '../object/wildcard.js';
import { type Graded, Grader } from './grading.js';
import type { Needs, Pipeline } from './pipeline.js';
import { setUpEngine } from './setup.js';

/** A server touches these only if they are named. They are secret, or the cluster cannot wait for a verdict on them. */
const SPARED: readonly KindMatch[] = [{ group: '', kind: 'Secret' }, ...CLUSTER_KINDS];

const DAY_MS = 86_400_000;

/** Exceptions expire at midnight, UTC, so a verdict holds for as long as this stays the same. */
export const dayOf = (now: Date): number => Math.floor(now.getTime() / DAY_MS);

const isApiServersJob = ({ id }: RuleInfo): boolean => id.startsWith('kubernetes/');

/** References are noise while an inventory is incomplete, as a cluster's is in the middle of a deployment. */
function isUnaskedReference({ id }: RuleInfo, { rules }: Config): boolean {
  const isReference = (name: string): boolean => name.startsWith('references/');
  return isReference(id) && ![...rules.keys()].some((pattern) => isReference(pattern) && matchesWildcard(pattern, id));
}

export class ServerRules {
  readonly pipeline: Pipeline;
  readonly needs: Needs;
  readonly #rules: readonly RuleInfo[];
  #graded: { day: number; grader: Grader } | undefined;

  constructor(readonly config: Config) {
    const { require, stamp } = config.labels;
    const { pipeline, rules } = setUpEngine({
      config: {
        ...config,
        labels: { require: require.map(withSparedKinds), stamp: stamp.map(withSparedKinds) },
        addedRules: config.addedRules.map(sparingRule),
      },
      leavesOut: (rule) => isApiServersJob(rule) || isUnaskedReference(rule, config),
      // Only exceptions depend on the time, and grade() is given its own.
      now: new Date(0),
    });
    this.pipeline = pipeline;
    const needs = pipeline.needs();
    this.needs = { ...needs, read: sparing(needs.read) };
    this.#rules = rules;
  }

  /** Without the findings that the config ignores or excepts. */
  grade<Found extends RuleFinding>(findings: readonly Found[], subject: Subject, now: Date): Graded<Found>[] {
    const grader = this.#graderAt(now);
    return findings.map((finding) => grader.grade(finding, subject)).filter((graded) => typeof graded === 'object');
  }

  severityOf(rule: string, subject: Subject, now: Date): ReturnType<Grader['severityOf']> {
    return this.#graderAt(now).severityOf(rule, subject);
  }

  #graderAt(now: Date): Grader {
    const day = dayOf(now);
    if (this.#graded?.day !== day) this.#graded = { day, grader: new Grader(this.#rules, this.config, now) };
    return this.#graded.grader;
  }
}

function withSparedKinds<Entry extends { match: Match }>(entry: Entry): Entry {
  return { ...entry, match: { ...entry.match, kinds: sparing(kindsOf(entry.match)) } };
}

function sparingRule(rule: Rule): Rule {
  const namesSubresource = ({ subresource }: Interception): boolean => subresource !== '' && subresource !== '*';
  const alsoOn = rule.alsoOn?.map((other) =>
    namesSubresource(other) ? other : { ...other, kinds: sparing(other.kinds) },
  );
  return { ...rule, checks: sparing(rule.checks), alsoOn };
}

/** A rule for one API group, such as that of certificates, is meant for the cluster's kinds in it. */
function sparing(kinds: readonly KindMatch[]): KindMatch[] {
  return kinds.flatMap((match) => (['*', ''].includes(match.group) ? exceptUnlessNamed([match], SPARED) : match));
}
