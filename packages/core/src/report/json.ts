import { formatPath } from '../object/field-path.js';
import { FindingLocator } from './finding-locator.js';
import { noticesOf } from './notices.js';
import type { Report, ReportedObject } from './report.js';
import type { CheckResult, ObjectResult } from './result.js';
import { statusOf, summarize } from './summary.js';
import { printableJson } from './terminal.js';

export function toReport(result: CheckResult): Report {
  const locator = new FindingLocator();
  const hasSets = new Set(result.outcomes.map(({ set }) => set)).size > 1;
  return {
    objects: result.outcomes.map((outcome) => toReportedObject(outcome, locator, hasSets)),
    summary: summarize(result),
    skipped: result.skipped,
    notices: noticesOf(result),
    expiredExceptions: result.expiredExceptions.map(({ file, line, rule, reason, expires = '' }) => ({
      file,
      line,
      rule,
      reason,
      expires,
    })),
  };
}

export function formatJson(result: CheckResult): string {
  return printableJson(toReport(result));
}

function toReportedObject(outcome: ObjectResult, locator: FindingLocator, hasSets: boolean): ReportedObject {
  const { file, line } = locator.locationOf(outcome);
  return {
    file,
    line,
    ...outcome.heading,
    ...(outcome.file.via && { via: [...outcome.file.via] }),
    ...(hasSets && outcome.set !== undefined && { cluster: outcome.set }),
    status: statusOf(outcome),
    findings: outcome.findings.map((finding) => {
      const { rule, severity, type, field, message, isOld, kubernetesVersions, clusters } = finding;
      const { file: own, line, column } = locator.locationOf(outcome, finding);
      return {
        rule,
        severity,
        type,
        field: formatPath(field),
        ...(own !== file && { file: own }),
        line,
        column,
        message,
        ...(isOld === undefined ? {} : { old: isOld }),
        ...(kubernetesVersions && { kubernetesVersions }),
        ...(clusters && { clusters }),
      };
    }),
  };
}
