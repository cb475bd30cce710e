// The audit's findings in the log and the metrics, which need no CRD.

import { formatPath } from '@keelguard/core/object/field-path';
import { parseIdentityKey } from '@keelguard/core/object/identity';
import { canonicalJson } from '@keelguard/core/object/json';
import type { AuditVerdict } from '@keelguard/core/report/policy-report';
import { Gauge } from 'prom-client';
import type { Service } from '../service/service.js';

const MAX_LOGGED_FINDINGS = 20;

type Counted = { rule: string; severity: string; field: string };

export class FindingMetrics {
  readonly #counted = new Map<string, Counted[]>();
  readonly #findings: Gauge;

  constructor(private readonly service: Pick<Service, 'log' | 'metrics'>) {
    const registers = [service.metrics];
    this.#findings = new Gauge({
      name: 'keelguard_audit_findings',
      help: 'Present findings on stored objects, by rule',
      labelNames: ['rule', 'severity'],
      registers,
    });
    const objects: Gauge = new Gauge({
      name: 'keelguard_audit_objects_with_findings',
      help: 'Stored objects that have a finding',
      registers,
      collect: () => objects.set(this.#counted.size),
    });
  }

  keys(): Iterable<string> {
    return this.#counted.keys();
  }

  note(key: string, verdict: AuditVerdict | undefined): void {
    const old = this.#counted.get(key) ?? [];
    const current = (verdict?.findings ?? []).map(({ rule, severity, field }) => ({
      rule,
      severity,
      field: formatPath(field),
    }));
    if (canonicalJson(current) === canonicalJson(old)) return;
    for (const { rule, severity } of old) this.#findings.dec({ rule, severity });
    for (const { rule, severity } of current) this.#findings.inc({ rule, severity });
    const id = parseIdentityKey(key);
    if (verdict) {
      this.#counted.set(key, current);
      const findings = current.slice(0, MAX_LOGGED_FINDINGS);
      this.service.log.warn({ ...id, count: current.length, findings }, 'findings');
    } else {
      this.#counted.delete(key);
      this.service.log.info(id, 'no more findings');
    }
  }

  /** For a replica that stops leading, so that the sum over all replicas stays right. */
  clear(): void {
    this.#counted.clear();
    this.#findings.reset();
  }
}
