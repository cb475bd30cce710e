// Takes one object through decoding, mutation, the server's validation and the rules. It is the same for every program.
import type { Unknowns } from '../manifest/unknowns.js';
import { withCauses } from '../object/causes.js';
import type { RuleFinding } from '../object/finding.js';
import type { Identity, KubeObject } from '../object/identity.js';
import { isObject, valueAt } from '../object/json.js';
import { mayBeRecreated, mayBeReplaced } from '../object/live.js';
import { type Relay, relayed, Teller } from '../object/relay.js';
import { type AdmissionRequest, type Context, isWholeWrite, type Rule } from '../object/rule.js';
import { NO_SURROUNDINGS, type Surroundings } from '../object/surroundings.js';
import { isBuiltInAdmission } from '../rules/admission/ids.js';
import { isWatched } from '../rules/admission/made/plain.js';
import { doubtOfMutator } from '../rules/admission/pod/mutators/index.js';
import { validate } from '../rules/validate.js';
import type { Stored } from '../schema/apply/requests.js';
import type { CrdLookup, Decoded } from '../schema/schemas.js';
import { type Arrival, arrivalOf } from './arrival.js';
import type { Contribution, Question } from './ledger.js';
import { judgeMade, type Outcome } from './made.js';
import { isWorkload, isWorthMaking } from './made-demand.js';
import { asStored, withObject } from './mutation.js';
import { runRule } from './rule-failure.js';
import type { Ruleset } from './ruleset.js';

export interface OldVersion extends Stored {
  /** Whether an update can be compared with it. */
  isTyped: boolean;
  /** Those of its own file. */
  unknowns?: Unknowns;
}

/** A manifest, as it would be sent. */
export interface FromManifest {
  from: 'manifest';
  object: KubeObject;
  id: Identity;
  crds: CrdLookup;
  surroundings?: Surroundings;
  old?: OldVersion;
  unknownFields?: Context<KubeObject>['unknownFields'];
  doubt?: Context<KubeObject>['doubt'];
}

/** An object that the API server has decoded and validated, in a review or in storage. */
interface FromServer {
  from: 'server';
  object: KubeObject;
  id: Identity;
  old?: KubeObject;
  request?: AdmissionRequest;
  /** The name of its resource, if there is no request to tell it. */
  plural?: string;
}

export type Candidate = FromManifest | FromServer;

/** All that one object decides alone. It does not hold the object. */
export interface Judgement {
  findings: RuleFinding[];
  /** One finding for each rule that threw. The other rules still ran. */
  failures: RuleFinding[];
  /** For the ledger to answer, once it has the other objects. */
  questions: Question[];
  /** Undefined for the many objects that add nothing to the ledger. */
  contribution: Contribution | undefined;
  origin: Decoded['origin'];
  entry: Decoded['entry'];
}

export function judge(rules: Ruleset, sent: Candidate): Judgement {
  const candidate = sent.from === 'manifest' ? withOldAsStored(rules, sent) : sent;
  const decoded = decode(rules, candidate);
  const failures: RuleFinding[] = [];
  const crds = candidate.from === 'manifest' && isAdmitted(decoded) ? candidate.crds : undefined;
  const given = contextOf(rules, candidate, decoded);
  const arrival = crds && arrivalOf(rules, decoded.object, given, crds, failures);
  const { object, context } = arrival ?? { object: decoded.object, context: given };
  const { id, request } = context;
  const isWhole = !request || isWholeWrite(request);
  const contribution = isWhole ? contributionOf(rules, object, context, isAdmitted(decoded), failures) : undefined;

  const invalid = validate(withObject(decoded, object, arrival?.trace), context.unknownFields);
  const own = arrival?.findings.length ? withThoseOfMutation(invalid, arrival) : invalid.slice();
  const { origin, entry } = decoded;
  const outcome: Outcome = { findings: own, failures, questions: [], facts: contribution?.facts ?? [] };
  const teller = new Teller();
  for (const rule of isWhole ? rules.forObject(context).rules : rules.intercepting(request, id)) {
    if (!arrival && isBuiltInAdmission(rule.id)) continue;
    runRule(rule, id, failures, () => {
      const found = rule.check?.(object, context);
      const question = rule.across?.ask(object, context);
      if (!found?.length && question === undefined) return;
      const relay = arrival && relayOf(arrival, rule);
      if (found?.length) for (const finding of teller.tell(rule, found, relay)) own.push(finding);
      if (question !== undefined) outcome.questions.push(relay ? { rule, question, relay } : { rule, question });
    });
  }
  if (arrival && isWorthMaking(rules, object, context))
    judgeMade(rules, { ...arrival, decoded, crds }, outcome, teller);
  const { findings, questions } = outcome;
  return { findings, failures, questions, contribution: withFacts(contribution, outcome), origin, entry };
}

/** Gives the claims and facts of an object that is not judged itself, but that others are judged against. */
export function index(
  rules: Ruleset,
  candidate: Candidate,
): Pick<Judgement, 'contribution' | 'failures'> & { decoded: Decoded } {
  const decoded = decode(rules, candidate);
  const { object } = decoded;
  const context = contextOf(rules, candidate, decoded);
  const failures: RuleFinding[] = [];
  const contribution = contributionOf(rules, object, context, isAdmitted(decoded), failures);
  const outcome: Outcome = { findings: [], failures, questions: [], facts: contribution?.facts ?? [] };
  if (candidate.from === 'manifest' && isAdmitted(decoded) && isWorkload(rules, context.id) && isWatched(context))
    judgeMade(rules, { object, context, findings: [], isChanged: false, decoded, crds: candidate.crds }, outcome);
  return { decoded, contribution: withFacts(contribution, outcome), failures };
}

function withOldAsStored(rules: Ruleset, candidate: FromManifest): FromManifest {
  const { old, crds, id } = candidate;
  if (!old?.isTyped) return candidate;
  const origin = rules.schemas.knowsKind(id.group, id.kind) ? 'built-in' : 'custom';
  return { ...candidate, old: asStored(rules, old, contextOf(rules, candidate, { origin }), crds) };
}

/** Admission reads typed fields, and the server stops before it if one has another type. */
export function isAdmitted({ isTyped, origin }: Decoded): boolean {
  return isTyped !== false && origin !== 'unserved';
}

/** Whether a mutating webhook could cure such a finding. Those of other kinds are about names, labels and counts. */
function isCurable(rule: string, { group, kind }: Identity): boolean {
  return isBuiltInAdmission(rule) && group === '' && (kind === 'Pod' || kind === 'PersistentVolumeClaim');
}

function relayOf({ object, context, trace }: Arrival, rule: Rule): Relay | undefined {
  const runsInCluster = rule.isDelivered || rule.isOfCluster;
  const doubt = runsInCluster || isCurable(rule.id, context.id) ? doubtOfMutator(object, context) : undefined;
  return trace || doubt ? { steps: [{ trace }], doubt } : undefined;
}

function withThoseOfMutation(ofValidation: RuleFinding[], { object, context, findings }: Arrival): RuleFinding[] {
  const ofMutation = findings.map((finding) => {
    const doubt = isCurable(finding.rule, context.id) ? doubtOfMutator(object, context) : undefined;
    return relayed(finding, { steps: [], doubt });
  });
  return withCauses(ofValidation, ofMutation);
}

function withFacts(contribution: Contribution | undefined, { facts }: Outcome): Contribution | undefined {
  return contribution ?? (facts.length > 0 ? { claims: [], facts } : undefined);
}

/** Gives the object as the server would hand it to a webhook. */
export function decode({ schemas }: Ruleset, candidate: Candidate): Decoded {
  const { id } = candidate;
  const object = inNamespace(candidate.object, id.namespace);
  if (candidate.from === 'server')
    return { object, findings: [], origin: schemas.knowsKind(id.group, id.kind) ? 'built-in' : 'unknown' };
  const { crds, old } = candidate;
  const isUpdate = old?.isTyped && !(old.onlyExcuses ? mayBeReplaced : mayBeRecreated)(object);
  return schemas.decode(object, crds, isUpdate ? old : undefined);
}

function contextOf(
  { schemas, kubernetesVersion, config: { featureGates, podSecurity } }: Ruleset,
  candidate: Candidate,
  { origin, merged }: Pick<Decoded, 'origin' | 'merged'>,
): Context<KubeObject> {
  const builtIn = origin === 'built-in';
  if (candidate.from === 'manifest') {
    const { id, object, crds, old, unknownFields, doubt, surroundings = NO_SURROUNDINGS } = candidate;
    const resource = schemas.resourceOf(object, crds);
    return {
      id,
      old: old?.object,
      isOldUntyped: old?.isTyped === false,
      merged,
      unknownFields,
      doubt,
      request: undefined,
      resource,
      kubernetesVersion,
      featureGates,
      podSecurity,
      builtIn,
      surroundings,
    };
  }
  const { id, object, old, request, plural } = candidate;
  const resource = schemas.resourceOf(object) ?? (plural ? { plural } : undefined);
  return { id, old, merged, request, resource, kubernetesVersion, featureGates, builtIn };
}

function contributionOf(
  ruleset: Ruleset,
  object: KubeObject,
  context: Context<KubeObject>,
  isAdmitted: boolean,
  failures: RuleFinding[],
): Contribution | undefined {
  const { id } = context;
  const { rules, indexes } = ruleset.forObject(context);
  const contribution: Contribution = { claims: [], facts: [] };
  for (const rule of rules) {
    if (!rule.claims) continue;
    runRule(rule, id, failures, () => {
      // Claims must not depend on the old version, which is gone once the object is stored.
      const claims = rule.claims?.(object, context.old ? { ...context, old: undefined } : context) ?? [];
      for (const { key, field, subject, kinds = rule.checks } of claims)
        contribution.claims.push({ rule: rule.id, key, field, subject, kinds });
    });
  }
  for (const one of indexes) {
    if (!isAdmitted && isBuiltInAdmission(one.id)) continue;
    runRule(one, id, failures, () => {
      for (const [key, fact] of one.entries(object, id, context)) contribution.facts.push({ index: one.id, key, fact });
    });
  }
  return contribution.claims.length + contribution.facts.length > 0 ? contribution : undefined;
}

/** The server fills in the namespace, and clears that of a cluster-scoped object. */
function inNamespace(object: KubeObject, namespace: string): KubeObject {
  const metadata = valueAt(object, 'metadata');
  if (!isObject(metadata)) return object;
  const written = metadata.namespace ?? '';
  // A value of another type stays, for decoding to refuse.
  if (written === namespace || typeof written !== 'string') return object;
  const { namespace: _, ...rest } = metadata;
  return { ...object, metadata: namespace ? { ...rest, namespace } : rest };
}
