// Puts what controllers would make from a manifest through admission, and adds the outcome to the manifest's own.

import { withCauses } from '../object/causes.js';
import { type FieldPath, formatPath, isWithin, stepOf } from '../object/field-path.js';
import type { Finding, RuleFinding } from '../object/finding.js';
import { identityOf, type KubeObject } from '../object/identity.js';
import { valueAt } from '../object/json.js';
import { mayBeRecreated } from '../object/live.js';
import { retraced } from '../object/mutation-trace.js';
import { type Relay, relayed, type Step, Teller } from '../object/relay.js';
import type { Context } from '../object/rule.js';
import type { batch } from '../release/types.js';
import { madeFrom } from '../rules/admission/made/index.js';
import { hasEnded } from '../rules/admission/made/job.js';
import { type Made, NAME, type Workshop } from '../rules/admission/made/made.js';
import { unknownFieldsOf } from '../rules/admission/made/unknown-fields.js';
import { wordingOf } from '../rules/admission/made/wording.js';
import { findMadeFaults } from '../rules/admission/pod/faults.js';
import { madePod } from '../rules/admission/pod/index.js';
import { doubtOfMutator } from '../rules/admission/pod/mutators/index.js';
import { holdsForAnyCrd } from '../rules/kubernetes/custom/catalogue.js';
import { isRefusal } from '../rules/kubernetes/subjects.js';
import type { CrdLookup, Decoded } from '../schema/schemas.js';
import { type Arrival, arrivalOf } from './arrival.js';
import type { Contribution, Question } from './ledger.js';
import { inManifest, unlessGuessed } from './made-by-update.js';
import { runRule } from './rule-failure.js';
import type { Ruleset } from './ruleset.js';

export interface Outcome {
  findings: RuleFinding[];
  failures: RuleFinding[];
  questions: Question[];
  facts: Contribution['facts'];
}

/** The manifest, or an object that comes of it. */
interface Link {
  arrival: Arrival;
  made?: Made;
  maker?: Link;
  count: number;
}

interface Manifest extends Arrival {
  decoded: Decoded;
  crds: CrdLookup;
}

/** Without a teller, it only gathers facts. */
export function judgeMade(rules: Ruleset, manifest: Manifest, outcome: Outcome, teller?: Teller): void {
  if (staysEnded(manifest)) return;
  const { findings } = outcome;
  const own = findings.length;
  new Descendants(rules, manifest, outcome, teller).judge();
  const { submission, entry } = manifest.decoded;
  const findingsOn = (object: KubeObject): RuleFinding[] => {
    const other: Outcome = { findings: [], failures: [], questions: [], facts: [] };
    new Descendants(rules, { ...manifest, object }, other, new Teller()).judge();
    return other.findings;
  };
  if (submission?.update && !manifest.isChanged)
    for (const finding of unlessGuessed(findings.splice(own), submission, findingsOn)) findings.push(finding);
  if (entry && rules.enabled.includes(madePod)) outcome.findings = withoutWeakerTwins(findings);
}

/** Applying a Job again does not run it again. */
function staysEnded({ object, context: { id, old, isOldUntyped } }: Manifest): boolean {
  return id.kind === 'Job' && !!old && !isOldUntyped && hasEnded(old as batch.Job) && !mayBeRecreated(object);
}

/** A catalogue could only warn of a value, where the validation of the pod is sure. */
function withoutWeakerTwins(findings: RuleFinding[]): RuleFinding[] {
  const keyOf = ({ field }: RuleFinding): string => JSON.stringify(field.map(stepOf));
  const refused = new Set(findings.filter(({ rule }) => rule === madePod.id).map(keyOf));
  return findings.filter((one) => holdsForAnyCrd(one) || !refused.has(keyOf(one)));
}

class Descendants {
  readonly #workshop: Workshop;
  #reported: Set<string> | undefined;

  constructor(
    private readonly rules: Ruleset,
    private readonly manifest: Manifest,
    private readonly outcome: Outcome,
    private readonly teller?: Teller,
  ) {
    const { schemas } = rules;
    this.#workshop = { release: schemas.release, decode: (object) => schemas.decode(object, manifest.crds) };
  }

  judge(): void {
    const { manifest, outcome } = this;
    runRule(madePod, manifest.context.id, outcome.failures, () => this.#follow({ arrival: manifest, count: 1 }));
  }

  #follow(maker: Link): void {
    const { object, context } = maker.arrival;
    for (const made of madeFrom(object, context.id, this.#workshop, maker.made ? undefined : context.unknownFields)) {
      const count = this.#isCountKnown(maker) ? maker.count * made.count : 0;
      const own = this.#contextOf(made, context, count);
      const arrival = made.isUnreadable
        ? { object: made.object, context: own, findings: [], isChanged: false }
        : arrivalOf(this.rules, made.object, own, this.manifest.crds, this.outcome.failures);
      const link = { arrival, made, maker, count };
      if (this.teller) this.#judge(link, made, this.teller);
      if (made.isUnreadable) continue;
      this.#gather(arrival);
      this.#follow(link);
    }
  }

  #isCountKnown({ arrival }: Link): boolean {
    return !this.manifest.context.unknownFields || !arrival.context.unknownFields?.some(isCount);
  }

  #contextOf(made: Made, maker: Context<KubeObject>, count: number): Context<KubeObject> {
    const { object, context } = this.manifest;
    let unknown: Context<KubeObject>['unknownFields'];
    return {
      id: { ...identityOf(made.object), namespace: context.id.namespace },
      // Only a policy reads them, and most checks have none.
      get unknownFields() {
        unknown ??= unknownFieldsOf(made, maker.unknownFields ?? []);
        return unknown;
      },
      resource: this.rules.schemas.resourceOf(made.object),
      kubernetesVersion: context.kubernetesVersion,
      featureGates: context.featureGates,
      podSecurity: context.podSecurity,
      doubt: context.doubt,
      builtIn: true,
      surroundings: context.surroundings,
      madeFrom: { object, context, count, maker: maker.id },
    };
  }

  #judge(link: Link, made: Made, teller: Teller): void {
    const { rules, outcome, manifest } = this;
    const { object, context } = link.arrival;
    this.#validate(link, made);
    let relay: Relay | undefined;
    for (const rule of made.isUnreadable ? [] : rules.forObject(context).rules) {
      if (!rule.judgesMade) continue;
      runRule(rule, manifest.context.id, outcome.failures, () => {
        const findings = rule.check?.(object, context);
        const question = rule.across?.ask(object, context);
        if (!findings?.length && question === undefined) return;
        relay ??= this.#relayOf(link);
        for (const finding of teller.tell(rule, findings ?? [], relay)) outcome.findings.push(this.#placed(finding));
        if (question !== undefined) outcome.questions.push({ rule, question, relay });
      });
    }
  }

  /** Adds the findings of mutation and of validation. */
  #validate(link: Link, made: Made): void {
    const { object, isChanged, trace, findings: ofMutation } = link.arrival;
    // An update may keep a fault that a new object is refused for.
    const isCovered = made.isCovered && !isChanged && !this.manifest.context.old;
    const found = made.isUnreadable ? [] : findMadeFaults(object, made.places, isCovered, this.#workshop.release);
    if (found.length + ofMutation.length + (made.faults?.length ?? 0) === 0) return;
    const faults = [...(made.faults ?? []), ...found.map((one) => retraced(one, trace))];
    const { steps, ...rest } = this.#relayOf(link, true);
    const relay = { ...rest, steps: [{ places: made.places }, ...steps.slice(1)] };
    const invalid = faults.map((fault) => ({ ...fault, rule: madePod.id }));
    for (const one of withCauses(invalid, ofMutation)) {
      const finding = this.#placed(relayed(one, relay));
      if (finding.rule !== madePod.id || this.#isNews(finding, one)) this.outcome.findings.push(finding);
    }
  }

  #placed(finding: RuleFinding): RuleFinding {
    const { submission } = this.manifest.decoded;
    return submission ? inManifest(finding, submission) : finding;
  }

  /** A made object repeats the faults of its maker, and a name that is too long spoils several fields. */
  #isNews(finding: RuleFinding, { message }: Finding): boolean {
    this.#reported ??= new Set(
      this.outcome.findings.filter((one) => this.#refuses(one)).map(({ field }) => formatPath(field)),
    );
    const place = formatPath(finding.field);
    const key = isWithin(finding.field, NAME) ? place : `${place} ${message}`;
    if (this.#reported.has(place) || this.#reported.has(key)) return false;
    this.#reported.add(key);
    return true;
  }

  /** Whether the server is sure to refuse the manifest for it. */
  #refuses(finding: RuleFinding): boolean {
    if (!finding.rule.startsWith('kubernetes/') || !isRefusal(finding)) return false;
    return !this.manifest.decoded.entry || holdsForAnyCrd(finding);
  }

  #gather({ object, context }: Arrival): void {
    const { facts, failures } = this.outcome;
    for (const index of this.rules.forKind(context.id).indexes) {
      if (!index.countsMade) continue;
      runRule(index, this.manifest.context.id, failures, () => {
        for (const [key, fact] of index.entries(object, context.id, context))
          facts.push({ index: index.id, key, fact });
      });
    }
  }

  /** @param isInvalid tells that the finding holds wherever the object is sent */
  #relayOf(link: Link, isInvalid = false): Relay {
    const chain: Link[] = [];
    for (let one: Link | undefined = link; one; one = one.maker) chain.push(one);
    const steps: Step[] = chain.map(({ arrival, made }) => ({ trace: arrival.trace, places: made?.places }));
    const { kind, name } = link.arrival.context.id;
    const wording = wordingOf({
      kinds: chain.map(({ arrival }) => arrival.context.id.kind).reverse(),
      isUpdate: this.manifest.context.old !== undefined,
      isRefused: this.outcome.findings.some((one) => this.#refuses(one)),
      condition: chain.find(({ made, maker }) => made?.condition && maker && this.#isCountKnown(maker))?.made
        ?.condition,
    });
    const { old } = this.manifest.context;
    const isThere = link.made?.outlivesUpdates && old && link.count <= Number(valueAt(old, 'spec', 'replicas') ?? 1);
    let doubt = isThere ? 'the claims that exist already are not made again' : undefined;
    for (const { arrival, made } of chain)
      doubt ??= doubtOfMutator(arrival.object, arrival.context) ?? (isInvalid ? undefined : made?.doubt);
    return { steps, made: { kind, name, ...wording }, doubt };
  }
}

const COUNTS: readonly unknown[] = ['replicas', 'parallelism', 'completions', 'suspend', 'paused'];

const isCount = (field: FieldPath): boolean => field.length === 2 && field[0] === 'spec' && COUNTS.includes(field[1]);
