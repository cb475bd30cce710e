// The verdicts on a cluster's stored objects, each as if it were new. A change is checked again only where it was read.

import { judge } from '../engine/judge.js';
import type { Answers, Contribution, Question, RuleClaim } from '../engine/ledger.js';
import { type Holder, Ledger, liveHolder, type Receipt, slotOf, slotOfClaim } from '../engine/ledger.js';
import type { ServerRules } from '../engine/server-rules.js';
import { type Subject, subjectOf } from '../labels/match.js';
import { secretsIn } from '../manifest/secrets.js';
import { concealed, type Secrets } from '../object/conceal.js';
import { identityOf, type KubeObject } from '../object/identity.js';
import { canonicalJson, stringAt } from '../object/json.js';
import { getOrCreate } from '../object/maps.js';
import type { KindMatch } from '../object/rule.js';
import type { AuditVerdict } from '../report/policy-report.js';

const NOTHING: Contribution = { claims: [], facts: [] };

export interface AuditListener {
  /** The verdict on the object of this identity key may have changed. */
  onStale(key: string): void;
  /** Rules ran for one object: since it changed, or since something that it read did. */
  onCheck(cause: 'object' | 'dependency'): void;
}

/** What is kept of an object that has a finding, a question, a claim or a fact. Of any other, nothing is. */
interface Audited {
  holder: Holder;
  apiVersion: string;
  uid: string;
  subject: Subject;
  /** The findings that the object alone decides, with secrets concealed. */
  own: Answers;
  /** Kept only while an answer or a conflict could quote them. */
  secrets: Secrets | undefined;
  questions: Question[];
  claims: RuleClaim[];
  receipt: Receipt;
  /** What it put into each slot of the ledger. */
  given: Map<string, string>;
  /** What other objects decide, and the slots that this was read from. */
  across?: Answers & { slots: Set<string>; isStale: boolean };
}

export class Audit {
  readonly #ledger = new Ledger([]);
  readonly #audited = new Map<string, Audited>();
  readonly #readers = new Map<string, Set<Audited>>();

  constructor(
    readonly rules: ServerRules,
    private readonly listener: AuditListener,
  ) {}

  /** The identity key of every object that may have a finding. */
  keys(): Iterable<string> {
    return this.#audited.keys();
  }

  record(object: KubeObject, plural?: string): void {
    const id = identityOf(object);
    const holder = liveHolder(id);
    const judgement = judge(this.rules, { from: 'server', object, id, plural });
    const { findings, failures, questions, contribution = NOTHING } = judgement;
    this.listener.onCheck('object');

    const old = this.#drop(holder.key);
    const isPlain = findings.length + failures.length + questions.length === 0 && contribution === NOTHING;
    if (!isPlain) {
      const looksAcross = questions.length + contribution.claims.length > 0;
      const secrets = looksAcross || findings.length + failures.length > 0 ? secretsIn([object]) : undefined;
      this.#audited.set(holder.key, {
        holder,
        apiVersion: object.apiVersion,
        uid: stringAt(object, 'metadata', 'uid'),
        subject: subjectOf(object, id),
        own: withoutSecrets({ findings, failures }, secrets),
        secrets: looksAcross ? secrets : undefined,
        questions,
        claims: contribution.claims,
        receipt: this.#ledger.add(holder, contribution),
        given: contentBySlot(contribution),
      });
    }
    this.#announce(holder.key, old);
  }

  forget(key: string): void {
    this.#announce(key, this.#drop(key));
  }

  /** An answer that reads one of these kinds says nothing. */
  setUnreadKinds(kinds: readonly KindMatch[]): void {
    if (JSON.stringify(kinds) === JSON.stringify(this.#ledger.unreadKinds)) return;
    this.#ledger.unreadKinds = kinds;
    for (const one of this.#audited.values()) if (one.questions.length > 0) this.#outdate(one);
  }

  /** Undefined if the object has no finding, or is not there. */
  verdictOn(key: string, now: Date): AuditVerdict | undefined {
    const one = this.#audited.get(key);
    if (!one) return undefined;
    const { holder, apiVersion, uid, subject, own } = one;
    const across = one.across && !one.across.isStale ? one.across : this.#answer(one);
    const found = [...own.findings, ...across.findings, ...own.failures, ...across.failures];
    const findings = this.rules.grader.gradeAll(found, subject, now);
    return findings.length > 0 ? { id: holder.id, apiVersion, uid, findings } : undefined;
  }

  #answer(one: Audited): Answers {
    const { holder, questions, claims } = one;
    if (one.across) this.listener.onCheck('dependency');
    this.#stopReading(one);
    const slots = new Set(one.receipt.claimSlots);
    const { findings, failures } = this.#ledger.answer(holder, questions, slots);
    findings.push(...this.#ledger.conflicts(holder, claims));
    for (const slot of slots) getOrCreate(this.#readers, slot, () => new Set()).add(one);
    one.across = { ...withoutSecrets({ findings, failures }, one.secrets), slots, isStale: false };
    return one.across;
  }

  #drop(key: string): Audited | undefined {
    const one = this.#audited.get(key);
    if (!one) return undefined;
    this.#audited.delete(key);
    this.#ledger.remove(one.holder, one.receipt);
    this.#stopReading(one);
    return one;
  }

  #stopReading(one: Audited): void {
    for (const slot of one.across?.slots ?? []) {
      const readers = this.#readers.get(slot);
      if (readers?.delete(one) && readers.size === 0) this.#readers.delete(slot);
    }
  }

  #announce(key: string, old: Audited | undefined): void {
    const current = this.#audited.get(key);
    if (!old && !current) return;
    this.listener.onStale(key);
    for (const slot of new Set([...(old?.given.keys() ?? []), ...(current?.given.keys() ?? [])])) {
      if (old?.given.get(slot) === current?.given.get(slot)) continue;
      for (const reader of this.#readers.get(slot) ?? []) this.#outdate(reader);
    }
  }

  #outdate({ across, holder }: Audited): void {
    if (!across || across.isStale) return;
    across.isStale = true;
    this.listener.onStale(holder.key);
  }
}

function withoutSecrets({ findings, failures }: Answers, secrets: Secrets | undefined): Answers {
  return { findings: concealed(findings, () => [secrets]), failures: concealed(failures, () => [secrets]) };
}

function contentBySlot({ claims, facts }: Contribution): Map<string, string> {
  const content = new Map(claims.map((claim) => [slotOfClaim(claim), '']));
  for (const { index, key, fact } of facts) {
    const slot = slotOf(index, key);
    content.set(slot, [content.get(slot), canonicalJson(fact)].join('\n'));
  }
  return content;
}
