// Takes one object through decoding, mutation, the server's validation and the rules. It is the same for every program.
import type { Unknowns } from '../manifest/unknowns.js';
import { type RuleFinding, under } from '../object/finding.js';
import type { Identity, KubeObject } from '../object/identity.js';
import { isObject, valueAt } from '../object/json.js';
import { mayBeRecreated, mayBeReplaced } from '../object/live.js';
import { type AdmissionRequest, type Context, isWholeWrite } from '../object/rule.js';
import { NO_SURROUNDINGS, type Surroundings } from '../object/surroundings.js';
import { validate } from '../rules/validate.js';
import type { Stored } from '../schema/apply/requests.js';
import type { CrdLookup, Decoded } from '../schema/schemas.js';
import type { Contribution, Question } from './ledger.js';
import { judgeMade, type Outcome } from './made.js';
import { mutate, withObject } from './mutation.js';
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

export function judge(rules: Ruleset, candidate: Candidate): Judgement {
  const decoded = decode(rules, candidate);
  const context = contextOf(rules, candidate, decoded);
  const { id, request } = context;
  const isWhole = !request || isWholeWrite(request);
  const failures: RuleFinding[] = [];
  const isAdmitted = candidate.from === 'manifest' && decoded.isTyped !== false && decoded.origin !== 'unserved';
  const mutated = isAdmitted ? mutate(rules, decoded.object, context, failures) : undefined;
  const object = mutated?.object ?? decoded.object;
  let contribution = isWhole ? contributionOf(rules, object, context, failures) : undefined;

  const findings = validate(withObject(decoded, object), context.unknownFields).concat(mutated?.findings ?? []);
  const questions: Question[] = [];
  for (const rule of isWhole ? rules.forKind(id).rules : rules.intercepting(request, id)) {
    // Admission reads typed fields, and the server stops before it if one has another type.
    if (!isAdmitted && rule.id.startsWith('admission/')) continue;
    runRule(rule, id, failures, () => {
      if (rule.check) for (const finding of rule.check(object, context)) findings.push(under(rule, finding));
      const question = rule.across?.ask(object, context);
      if (question !== undefined) questions.push({ rule, question });
    });
  }
  if (isAdmitted) {
    const outcome: Outcome = { findings, failures, questions, facts: contribution?.facts ?? [] };
    judgeMade(rules, object, context, outcome);
    if (outcome.facts.length > 0) contribution ??= { claims: [], facts: outcome.facts };
  }
  return { findings, failures, questions, contribution, origin: decoded.origin, entry: decoded.entry };
}

/** Gives the claims and facts of an object that is not judged itself, but that others are judged against. */
export function index(
  rules: Ruleset,
  candidate: Candidate,
): Pick<Judgement, 'contribution' | 'failures'> & { decoded: Decoded } {
  const decoded = decode(rules, candidate);
  const failures: RuleFinding[] = [];
  const contribution = contributionOf(rules, decoded.object, contextOf(rules, candidate, decoded), failures);
  return { decoded, contribution, failures };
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
  { schemas, kubernetesVersion, config: { featureGates } }: Ruleset,
  candidate: Candidate,
  { origin, merged }: Decoded,
): Context<KubeObject> {
  const builtIn = origin === 'built-in';
  if (candidate.from === 'manifest') {
    const { id, object, crds, old, unknownFields, surroundings = NO_SURROUNDINGS } = candidate;
    const resource = schemas.resourceOf(object, crds);
    return {
      id,
      old: old?.object,
      merged,
      unknownFields,
      request: undefined,
      resource,
      kubernetesVersion,
      featureGates,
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
  failures: RuleFinding[],
): Contribution | undefined {
  const { id } = context;
  const { rules, indexes } = ruleset.forKind(id);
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
