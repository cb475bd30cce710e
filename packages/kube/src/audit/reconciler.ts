// Keeps one report for each stored object that has findings.
import type { Config } from '@keelguard/core/config/config';
import { dayOf } from '@keelguard/core/engine/grading';
import type { ServerRules } from '@keelguard/core/engine/server-rules';
import { groupKind, parseIdentityKey } from '@keelguard/core/object/identity';
import { listed } from '@keelguard/core/object/show';
import { UserError } from '@keelguard/core/object/user-error';
import { toPolicyReport } from '@keelguard/core/report/policy-report';
import { Counter, Gauge } from 'prom-client';
import type { ServedKinds } from '../inventory/served-kinds.js';
import type { Controller } from '../reconcile/controller.js';
import type { Term } from '../reconcile/election.js';
import type { Reconciler, WorkQueue } from '../reconcile/queue.js';
import { ControlLoop } from '../service/control-loop.js';
import type { Service } from '../service/service.js';
import { FindingMetrics } from './finding-metrics.js';
import { REPORTS, ReportWriter } from './report-writer.js';
import { auditRules } from './rules.js';
import { Scanner } from './scanner.js';

/** A timer until midnight would miss a clock that is set. */
const CALENDAR_POLL_MS = 1000;
const CRD_SOURCE = 'https://github.com/kubernetes-sigs/wg-policy-prototypes';
const GROUP_IS_DOWN = new UserError('its API group does not answer');

export class AuditReconciler implements Controller, Reconciler {
  readonly name = 'audit';
  readonly concurrency = 8;
  readonly #findings: FindingMetrics;
  readonly #checks: Counter;
  #rules: ServerRules;
  #leading: { term: Term; scanner: Scanner; reports: ReportWriter } | undefined;
  #hasToldOfCrds = false;

  constructor(
    private readonly service: Service,
    private readonly queue: WorkQueue,
    private readonly served: ServedKinds,
    config: Config,
  ) {
    const registers = [service.metrics];
    this.#rules = auditRules(config);
    this.#findings = new FindingMetrics(service);
    this.#checks = new Counter({
      name: 'keelguard_audit_checks_total',
      help: 'Checks of one object: since it was listed or changed, or since an object that it depends on changed',
      labelNames: ['cause'],
      registers,
    });
    for (const cause of ['object', 'dependency']) this.#checks.inc({ cause }, 0);
    const gauge = (name: string, help: string, read: (scanner: Scanner) => number): void => {
      const collect = (): void => metric.set(this.#leading ? read(this.#leading.scanner) : 0);
      const metric: Gauge = new Gauge({ name, help, registers, collect });
    };
    gauge('keelguard_audit_objects', 'Stored objects that are watched', ({ size }) => size);
    gauge('keelguard_audit_unreadable_kinds', 'Kinds whose watch fails', ({ unreadableKinds }) => unreadableKinds);
  }

  lead(term: Term): void {
    const reports = new ReportWriter(term, this.served, { onChange: this.#add, onState: this.#addAll });
    this.#leading = { term, reports, scanner: this.#scan(term) };
    term.signal.addEventListener('abort', () => {
      this.#leading?.scanner.stop();
      this.#leading = undefined;
      this.#findings.clear();
    });
    let day = dayOf(new Date());
    new ControlLoop(term, 'follow the calendar', () => {
      const today = dayOf(new Date());
      if (today !== day) this.#addAll();
      day = today;
      return CALENDAR_POLL_MS;
    });
    this.followServedKinds();
    this.served.warnAboutConfig(this.#rules.config);
  }

  followServedKinds(): void {
    if (!this.#leading) return;
    this.#leading.reports.followServedKinds();
    this.#leading.scanner.follow(this.served.resources);
    const missing = REPORTS.filter((resource) => !this.served.serves(resource)).map(({ kind }) => kind);
    if (missing.length > 0 && !this.#hasToldOfCrds)
      this.service.log.warn(
        `the cluster does not serve ${listed(missing, 'or')}, so such findings are only logged and counted; to get reports, install the wgpolicyk8s.io/v1alpha2 CRDs from ${CRD_SOURCE}`,
      );
    this.#hasToldOfCrds = missing.length > 0;
  }

  /** No object is kept in memory, so each kind is listed again. The reports stay as they are until then. */
  adopt(config: Config): void {
    this.#rules = auditRules(config);
    if (!this.#leading) return;
    this.#leading.scanner.stop();
    this.#leading.scanner = this.#scan(this.#leading.term);
    this.followServedKinds();
    this.served.warnAboutConfig(this.#rules.config);
  }

  async reconcile(key: string): Promise<undefined> {
    const id = parseIdentityKey(key);
    const isHidden = this.served.mayHide(id);
    this.service.log.trouble(`audit ${groupKind(id)}`, isHidden ? GROUP_IS_DOWN : undefined);
    if (isHidden || !this.#leading?.scanner.canJudge(id)) return;
    const verdict = this.#leading.scanner.verdictOn(key);
    this.#findings.note(key, verdict);
    await this.#leading.reports.publish(id, verdict && toPolicyReport(verdict));
  }

  #scan(term: Term): Scanner {
    return new Scanner(term, this.#rules, {
      onStale: this.#add,
      onState: this.#addAll,
      onCheck: (cause) => this.#checks.inc({ cause }),
    });
  }

  readonly #add = (key: string): void => this.queue.add(this, key);

  /** Queues every object. That is cheap: no rule runs again, and an unchanged verdict writes nothing. */
  readonly #addAll = (): void => {
    const { scanner, reports } = this.#leading ?? {};
    for (const keys of [scanner?.keys(), reports?.subjects, this.#findings.keys()])
      for (const key of keys ?? []) this.#add(key);
  };
}
