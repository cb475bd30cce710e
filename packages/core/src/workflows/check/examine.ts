// All that a check learns from one object alone, as data that does not hold the object.

import type { Resident } from '../../engine/cluster.js';
import type { Legible } from '../../engine/encrypted.js';
import type { Contribution, Pipeline } from '../../engine/pipeline.js';
import { checkRequestSize } from '../../engine/request-size.js';
import type { Settings } from '../../engine/setup.js';
import { type Subject, subjectOf } from '../../labels/match.js';
import type { Entry } from '../../manifest/read.js';
import { looksLikeSecret, secretsIn } from '../../manifest/secrets.js';
import type { Secrets } from '../../object/conceal.js';
import type { RuleFinding } from '../../object/finding.js';
import type { Heading } from '../../object/identity.js';
import { groupKindOf, type Identity, type KubeObject } from '../../object/identity.js';
import { type Json, stringAt } from '../../object/json.js';
import { mayBeRecreated, mayBeReplaced } from '../../object/live.js';
import { type KindMatch, matchesKind, type Rule } from '../../object/rule.js';
import { unknownKind } from '../../rules/kubernetes/decoding.js';
import { schemaOf } from '../../schema/custom/custom-kind.js';
import type { Structural } from '../../schema/custom/structural.js';
import type { CrdLookup } from '../../schema/schemas.js';
import { withPlaceholderHint } from './placeholder-hint.js';

export interface ExaminerSettings extends Pick<Settings, 'config' | 'namespace'> {
  /** Objects of these kinds are not checked, but others are checked against them. */
  skip?: readonly KindMatch[];
}

export interface Examinee extends Legible {
  id: Identity;
  entry: Pick<Entry, 'size' | 'findings' | 'clues'>;
  crds: CrdLookup;
  old?: Omit<Resident, 'holder' | 'contribution'>;
}

export interface Examined<Asker = Rule> {
  id: Identity;
  contribution: Contribution | undefined;
  /** Undefined for a kind that is skipped. */
  verdict: Verdict<Asker> | undefined;
}

export interface Verdict<Asker = Rule> {
  findings: RuleFinding[];
  questions: { rule: Asker; question: Json }[];
  heading: Heading;
  hasSchema: boolean;
  mayHoldSecret: boolean;
  /** To be concealed in its findings. Only if it has some, or may get some from other objects. */
  secrets: Secrets[] | undefined;
  /** What an exception is matched with, if the config has any. */
  subject: Subject | undefined;
}

export function examine(
  examinee: Examinee,
  pipeline: Pipeline,
  { config, namespace, skip = [] }: ExaminerSettings,
): Examined {
  const { object: written, sift, id, entry, crds, old } = examinee;
  const stamped = pipeline.stamp(written, crds);
  const isUpdate = old?.isTyped && !(old.onlyExcuses ? mayBeReplaced : mayBeRecreated)(written);
  const prepared = pipeline.prepare(stamped.object, crds, isUpdate ? old : undefined, id);
  const failures: RuleFinding[] = [];
  const contribution = pipeline.contributionOf(prepared, failures);
  if (matchesKind(skip, id)) return { id, contribution, verdict: undefined };

  const { findings, questions } = pipeline.inspect(prepared, old?.object, failures);
  const tooLarge = checkRequestSize(written, entry.size);
  // Most custom resources have this finding alone, which quotes only their type.
  const quoting = findings.filter(({ rule }) => rule !== unknownKind.id);
  const toReport = [quoting, stamped.findings, failures, entry.findings, questions, contribution?.claims];
  const mayBeReported = tooLarge !== undefined || toReport.some((list) => list?.length);
  const schema =
    mayBeReported && prepared.origin !== 'built-in' ? schemaOf(written, crds.find(groupKindOf(written))) : undefined;
  const secrets = mayBeReported ? secretsOf(examinee, schema) : undefined;
  const hinted = sift(findings).map((finding) => withPlaceholderHint(finding, secrets, written));
  const verdict = {
    findings: (tooLarge ? [tooLarge] : []).concat(stamped.findings, hinted, failures),
    questions,
    heading: headingOf(written, id, namespace),
    hasSchema: prepared.origin === 'built-in' || prepared.origin === 'custom',
    mayHoldSecret: secrets !== undefined || looksLikeSecret(written) || schema?.hasPasswords === true,
    secrets,
    subject: config?.exceptions.length ? subjectOf(stamped.object, id) : undefined,
  };
  return { id, contribution, verdict };
}

function secretsOf({ object, old, entry: { clues } }: Examinee, schema: Structural | undefined): Secrets[] | undefined {
  const own = secretsIn([object, old?.given], { schema, isTorn: (key) => clues?.isTorn(key) === true });
  const displaced = clues?.displaced;
  return own || displaced ? [own, displaced].filter((one) => one !== undefined) : undefined;
}

function headingOf(written: KubeObject, id: Identity, chosenNamespace: string | undefined): Heading {
  const isGiven = chosenNamespace !== undefined || stringAt(written, 'metadata', 'namespace') !== '';
  return {
    apiVersion: written.apiVersion,
    kind: id.kind,
    namespace: (isGiven && id.namespace) || undefined,
    name: id.name || undefined,
  };
}

/** A rule cannot be sent to another thread, but its place in a list can. */
export function withAskers<From, To>(examined: Examined<From>, convert: (asker: From) => To): Examined<To> {
  const { id, contribution, verdict } = examined;
  if (!verdict) return { id, contribution, verdict };
  const questions = verdict.questions.map(({ rule, question }) => ({ rule: convert(rule), question }));
  return { id, contribution, verdict: { ...verdict, questions } };
}
