import type { Severity } from '../object/rule.js';
import type { Status, Summary } from './report.js';
import type { CheckResult, ObjectResult } from './result.js';

export function statusOf({ findings, hasSchema, hasRepeatedError }: ObjectResult): Status {
  if (hasRepeatedError || findings.some(({ severity }) => severity === 'error')) return 'invalid';
  return hasSchema ? 'valid' : 'unchecked';
}

export function summarize(result: CheckResult): Summary {
  const { kubernetesVersions, files, outcomes, skipped, notRendered, notFetched = 0, excepted, isNewOnly } = result;
  const summary = {
    kubernetesVersions,
    files,
    objects: outcomes.length,
    valid: 0,
    invalid: 0,
    unchecked: 0,
    errors: 0,
    warnings: 0,
    skipped: skipped.length,
    notRendered,
    notFetched,
    excepted,
  };
  for (const outcome of outcomes) {
    summary[statusOf(outcome)]++;
    for (const { severity } of outcome.findings) summary[severity === 'error' ? 'errors' : 'warnings']++;
  }
  if (!isNewOnly) return summary;
  return { ...summary, old: outcomes.flatMap(({ findings }) => findings).filter(({ isOld }) => isOld).length };
}

export function reachesSeverity({ outcomes }: CheckResult, least: Severity): boolean {
  return outcomes.some(({ findings }) =>
    findings.some(({ severity, isOld }) => !isOld && (severity === 'error' || least === 'warning')),
  );
}
