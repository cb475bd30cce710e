// What a check keeps of an object once it is judged: plain data for the report, without the object.

import { index, judge, type OldVersion } from '../../engine/judge.js';
import type { Contribution, Question } from '../../engine/ledger.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { type Subject, subjectOf } from '../../labels/match.js';
import { looksLikeSecret, secretsIn } from '../../manifest/secrets.js';
import { CIPHERTEXT_MARK } from '../../manifest/sops.js';
import type { Secrets } from '../../object/conceal.js';
import type { RuleFinding } from '../../object/finding.js';
import type { Heading, Identity, KubeObject } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import { type KindMatch, matchesKind, type Rule } from '../../object/rule.js';
import type { Surroundings } from '../../object/surroundings.js';
import { asFoundByCatalogue } from '../../rules/kubernetes/custom/catalogue.js';
import { unknownKind } from '../../rules/kubernetes/decoding.js';
import type { Structural } from '../../schema/custom/structural.js';
import { type CrdLookup, customSchemaOf } from '../../schema/schemas.js';
import type { LoadedObject } from '../load/loaded-file.js';
import { withPlaceholderHint } from './placeholder-hint.js';
import { checkRequestSize } from './request-size.js';
import type { Provenance } from './unknowns/gaps.js';
import { judgeWithUnknowns, type PartialJudgement } from './unknowns/index.js';

const DATA_KINDS = ['Secret', 'ConfigMap'];

export interface CheckedObject<Asker = Rule> {
  id: Identity;
  contribution: Contribution | undefined;
  /** Undefined for a kind that is skipped. */
  verdict: Verdict<Asker> | undefined;
}

interface Verdict<Asker> {
  findings: RuleFinding[];
  questions: Question<Asker>[];
  heading: Heading;
  hasSchema: boolean;
  mayHoldSecret: boolean;
  /** To be concealed in its findings. Only if it has some, or may get some from other objects. */
  secrets: Secrets[] | undefined;
  /** What an exception is matched with, if the config has any. */
  subject: Subject | undefined;
  /** Only for an object with unknown values, which no thread is given. */
  siftAnswers?: PartialJudgement['siftAnswers'];
}

interface Circumstances {
  crds: CrdLookup;
  surroundings: Surroundings;
  old?: OldVersion;
  /** The kinds that are not checked, but that others are checked against. */
  skip?: readonly KindMatch[];
  /** The one that its installer gives an object that names none. */
  namespace?: string;
  file?: Provenance;
}

export function checkObject(
  rules: Ruleset,
  loaded: LoadedObject,
  { crds, surroundings, old, skip = [], namespace = rules.namespace, file = {} }: Circumstances,
): CheckedObject {
  const { entry, id, written, stamped, sift } = loaded;
  const candidate = { from: 'manifest', object: stamped.object, id, crds, surroundings, old } as const;
  const isSkipped = matchesKind(skip, id);
  const unknowns = file.unknowns ?? old?.unknowns;
  const isOpen = (unknowns !== undefined || file.via !== undefined) && mayHaveUnknowns(loaded, file, old);
  if (isSkipped && !isOpen) return { id, contribution: index(rules, candidate).contribution, verdict: undefined };

  const judgement: PartialJudgement = isOpen
    ? judgeWithUnknowns(rules, candidate, file, looksLikeSecret(written))
    : judge(rules, candidate);
  const { findings, failures, questions, contribution, origin, entry: catalogued, siftAnswers } = judgement;
  if (isSkipped) return { id, contribution, verdict: undefined };
  const tooLarge = checkRequestSize(written, entry.size);
  // Most custom resources have this finding alone, which quotes only their type.
  const quoting = findings.filter(({ rule }) => rule !== unknownKind.id);
  const toReport = [quoting, stamped.findings, failures, entry.findings, questions, contribution?.claims];
  const mayBeReported = tooLarge !== undefined || toReport.some((list) => list?.length);
  const schema = mayBeReported && origin !== 'built-in' ? customSchemaOf(written, crds) : undefined;
  const secrets = mayBeReported ? secretsOf(loaded, old, schema) : undefined;
  const known = sift(findings);
  const weighed = catalogued ? asFoundByCatalogue(known, written, catalogued, crds.isOfCluster) : known;
  const hinted = weighed.map((finding) => withPlaceholderHint(finding, secrets, written, { ...file, unknowns }));
  const verdict = {
    findings: (tooLarge ? [tooLarge] : []).concat(stamped.findings, hinted, failures),
    questions,
    heading: headingOf(written, id, namespace),
    hasSchema: origin === 'built-in' || origin === 'custom',
    mayHoldSecret: secrets !== undefined || looksLikeSecret(written) || schema?.hasPasswords === true,
    secrets,
    subject: rules.config.exceptions.length > 0 ? subjectOf(stamped.object, id) : undefined,
  };
  return { id, contribution, verdict: siftAnswers ? { ...verdict, siftAnswers } : verdict };
}

/** Spares most objects a search. The items of a List share a text, which may be long, and base64 hides what it holds. */
function mayHaveUnknowns({ entry, id }: LoadedObject, file: Provenance, old: OldVersion | undefined): boolean {
  if (file.unknowns?.mayBeCompleted || old?.unknowns || entry.path.length > 0 || DATA_KINDS.includes(id.kind))
    return true;
  return [entry.document.text, id.namespace].some((text) => text.includes('${') || text.includes(CIPHERTEXT_MARK));
}

function secretsOf(
  { written, entry: { clues } }: LoadedObject,
  old: OldVersion | undefined,
  schema: Structural | undefined,
): Secrets[] | undefined {
  const own = secretsIn([written, old?.given], { schema, isTorn: (key) => clues?.isTorn(key) === true });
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
export function withAskers<From, To>(checked: CheckedObject<From>, convert: (asker: From) => To): CheckedObject<To> {
  const { id, contribution, verdict } = checked;
  if (!verdict) return { id, contribution, verdict };
  // A spread would give each a larger shape, and a check holds very many.
  const questions = verdict.questions.map(({ rule, question, relay }) =>
    relay ? { rule: convert(rule), question, relay } : { rule: convert(rule), question },
  );
  return { id, contribution, verdict: { ...verdict, questions } };
}
