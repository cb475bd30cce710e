// Judges an object of which something is not known: see `Unknowns`.
import { decode, type FromManifest, type Judgement, judge } from '../../../engine/judge.js';
import type { Contribution } from '../../../engine/ledger.js';
import type { Ruleset } from '../../../engine/ruleset.js';
import { placeholderIn } from '../../../manifest/placeholders.js';
import { joined } from '../../../manifest/unknowns.js';
import { applyEdits } from '../../../object/edit.js';
import { type FieldPath, isWithin } from '../../../object/field-path.js';
import { invalid, type RuleFinding, under } from '../../../object/finding.js';
import { canonicalJson, isObject, stringAt } from '../../../object/json.js';
import { badVariable } from '../../../rules/gitops.js';
import type { Legible } from '../../load/encrypted.js';
import { isAt, placeOf } from './blame.js';
import { doubted, isCurable, isCurableAnswer, isIncurable, mayGoWith, scalarFieldsOf } from './completion.js';
import { type Gap, gapsIn, type Provenance, splitterFor } from './gaps.js';
import { Trials } from './trials.js';

export interface PartialJudgement extends Judgement {
  /** For the findings that come later, from other objects. */
  siftAnswers?: Legible['sift'];
}

const isOfReferences = (id: string): boolean => id.startsWith('references/');

/** @param isSecret tells whether a message may name none of its text */
export function judgeWithUnknowns(
  rules: Ruleset,
  given: FromManifest,
  file: Provenance,
  isSecret = false,
): PartialJudgement {
  const { mayBeCompleted, mayBeRewritten, isUndelivered, conditionalFields = [] } = file.unknowns ?? {};
  const split = splitterFor({ ...file, unknowns: joined(file.unknowns, given.old?.unknowns) });
  const placed = split(given.id.namespace).length > 1 ? inOwnNamespace(given) : given;
  const candidate = { ...placed, doubt: mayBeCompleted };
  const { object, old } = candidate;
  const gaps = gapsIn(object, split);
  const hasGaps = gaps.length > 0 || (old?.unknowns !== undefined && gapsIn(old.given, split).length > 0);
  if (!hasGaps && !mayBeCompleted) return judge(rules, candidate);

  const judgement = hasGaps ? judgeAround(new Trials(rules, candidate, gaps, split)) : judge(rules, candidate);
  const unfilled = isUndelivered && gaps.length > 0 ? warnOfUnfilled(rules, candidate, gaps, judgement, isSecret) : [];
  const isOpen = (finding: RuleFinding): boolean =>
    conditionalFields.some((path) => mayGoWith(finding, path)) ||
    (mayBeRewritten ? !isIncurable(finding) : isCurable(finding, object, () => decode(rules, candidate).object));
  const findings = judgement.findings.map((one) =>
    mayBeCompleted && isOpen(one) ? doubted(one, mayBeCompleted) : one,
  );
  const { contribution, questions } = judgement;
  // What others refer to may yet gain a key, a port or a label.
  if (mayBeCompleted) for (const one of contribution?.facts ?? []) if (isOfReferences(one.index)) one.unknown = 'fact';
  const asked = questions.filter(({ rule }) => !mayBeCompleted || !isOfReferences(rule.id));
  const completion =
    mayBeCompleted && asked.length > 0 ? { mayBeCompleted, written: scalarFieldsOf(object) } : undefined;
  const paths = gaps.map(({ path }) => path);
  return {
    ...judgement,
    findings: [...unfilled, ...findings],
    questions: asked,
    siftAnswers: sieve(paths, completion),
  };
}

function inOwnNamespace(candidate: FromManifest): FromManifest {
  const { object, id } = candidate;
  if (!isObject(object.metadata) || stringAt(object, 'metadata', 'namespace')) return candidate;
  return { ...candidate, object: applyEdits(object, [{ path: ['metadata', 'namespace'], value: id.namespace }]) };
}

function judgeAround(trials: Trials): Judgement {
  const { literal, plain } = trials;
  return {
    ...literal,
    findings: trials.certainFindings(),
    questions: literal.questions.map((question) => ({ ...question, hasPlaceholders: true })),
    contribution: literal.contribution && withUnknownsMarked(literal.contribution, plain.contribution),
  };
}

/** What differs between two sets of stand-ins rests on them. */
function withUnknownsMarked({ claims, facts }: Contribution, other: Contribution | undefined): Contribution {
  return {
    claims: claims.filter(({ key }, index) => key === other?.claims[index]?.key || placeholderIn(key) !== undefined),
    facts: facts.map((one, index) => {
      const twin = other?.facts[index];
      if (!twin || canonicalJson(twin.fact) !== canonicalJson(one.fact)) return { ...one, unknown: 'fact' };
      return twin.key === one.key ? one : { ...one, unknown: 'key' };
    }),
  };
}

/** One warning, if the object would be refused as it stands for what its placeholders are. */
function warnOfUnfilled(
  rules: Ruleset,
  candidate: FromManifest,
  gaps: readonly Gap[],
  certain: Judgement,
  isSecret: boolean,
): RuleFinding[] {
  const known = new Set(certain.findings.map(placeOf));
  const isError = ({ rule, severity }: RuleFinding): boolean =>
    (severity ?? rules.all.find(({ id }) => id === rule)?.severity) === 'error';
  const refusals = judge(rules, candidate).findings.filter((one) => isError(one) && !known.has(placeOf(one)));
  const named = gaps.filter(({ text }) => text.includes('${'));
  const gap =
    named.find((one) => refusals.some((refusal) => isAt(refusal, one))) ??
    named.find(({ path }) => refusals.some(({ field }) => isWithin(path, field))) ??
    (refusals.length > 0 ? named[0] : undefined);
  if (!gap) return [];
  const name = /\w+/.exec(gap.parts[1] ?? '')?.[0];
  const placeholder = isSecret || !name ? 'a placeholder here' : `the placeholder \${${name}}`;
  const message = `nothing that was found fills in ${placeholder}, and the object is refused as it stands; set it with --var or the config's vars, or in the postBuild that delivers this file`;
  const field = refusals.find((one) => one.field.length === gap.path.length && isWithin(one.field, gap.path))?.field;
  return [under(badVariable, { ...invalid(field ?? gap.path, message), isUncertain: true })];
}

// Apart from the functions above, whose closures would keep the object alive.
function sieve(
  gaps: readonly FieldPath[],
  completion: { mayBeCompleted: string; written: ReadonlySet<string> } | undefined,
): Legible['sift'] {
  const isKnown = (finding: RuleFinding): boolean =>
    // A policy has passed over what it does not know.
    finding.field.length === 0 ||
    finding.rule.startsWith('policy/') ||
    !gaps.some((path) => isAt(finding, { path }) || isWithin(path, finding.field));
  return (findings) =>
    findings
      .filter(isKnown)
      .map((one) =>
        completion && isCurableAnswer(one, completion.written) ? doubted(one, completion.mayBeCompleted) : one,
      );
}
