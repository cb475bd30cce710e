// One object's findings in the format of the Kubernetes Policy Working Group.

import type { Graded } from '../engine/grading.js';
import { formatPath } from '../object/field-path.js';
import { describeFinding, type RuleFinding } from '../object/finding.js';
import { groupKind, type Identity } from '../object/identity.js';
import type { JsonObject } from '../object/json.js';

/** Well under what etcd stores, even at three bytes a character. */
const MAX_RESULT_CHARACTERS = 300_000;

export interface AuditVerdict {
  id: Identity;
  apiVersion: string;
  uid: string;
  findings: Graded<RuleFinding>[];
}

export interface PolicyReportContent extends JsonObject {
  ownerReferences: JsonObject[] | undefined;
  scope: JsonObject;
  results: JsonObject[];
  summary: JsonObject;
}

/** It has no time in it, so equal verdicts give equal reports. The summary also counts the results that do not fit. */
export function toPolicyReport({ id, apiVersion, uid, findings }: AuditVerdict): PolicyReportContent {
  const { kind, namespace, name } = id;
  const errors = findings.filter(({ severity }) => severity === 'error');
  const warnings = findings.filter(({ severity }) => severity === 'warning');
  const results: JsonObject[] = [];
  let room = MAX_RESULT_CHARACTERS;
  for (const finding of [...errors, ...warnings]) {
    const result = {
      source: 'keelguard',
      category: finding.rule.replace(/\/.*/s, ''),
      policy: finding.rule,
      result: finding.severity === 'error' ? 'fail' : 'warn',
      message: describeFinding(finding),
      properties: { field: formatPath(finding.field) },
    };
    room -= JSON.stringify(result).length;
    if (room >= 0) results.push(result);
  }
  return {
    // The server lets no Event own anything.
    ownerReferences: groupKind(id) === 'Event' ? undefined : [{ apiVersion, kind, name, uid }],
    scope: { apiVersion, kind, namespace: namespace || undefined, name, uid },
    results,
    summary: { pass: 0, fail: errors.length, warn: warnings.length, error: 0, skip: 0 },
  };
}
