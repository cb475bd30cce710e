// Asks Keelguard.

import { duplicateObject } from '../../packages/core/src/manifest/input-rules.js';
import { invalid } from '../../packages/core/src/object/finding.js';
import { canonicalJson, type JsonObject } from '../../packages/core/src/object/json.js';
import { defineRule } from '../../packages/core/src/object/rule.js';
import type { GateSettings } from '../../packages/core/src/release/feature-gates.js';
import type { ReportedFinding } from '../../packages/core/src/report/report.js';
import { RULES } from '../../packages/core/src/rules/index.js';
import { droppedField } from '../../packages/core/src/rules/kubernetes/decoding.js';
import { type CheckOptions, check } from '../../packages/core/src/workflows/check/check-text.js';

export interface KeelguardAnswer {
  errors: ReportedFinding[];
  warnings: ReportedFinding[];
  /** What was thrown, by `check` or inside a rule. */
  crash?: string;
  /** The object as rules get it. */
  defaulted?: JsonObject;
}

const SPY = 'differential/spy';
const SERVER_VERDICT = /^(input|kubernetes)\//;
/** The cases of a batch share names, and the server sees each alone. It drops a field with no warning, which the defaults show. */
const IGNORED = [duplicateObject, droppedField, ...RULES.filter(({ id }) => !SERVER_VERDICT.test(id))];
const CONFIG = { rules: Object.fromEntries(IGNORED.map(({ id }) => [id, 'ignore'])) };

/** One answer for each object, in order. */
export function askKeelguard(
  objects: readonly JsonObject[],
  options: CheckOptions,
  featureGates: GateSettings = {},
): KeelguardAnswer[] {
  if (objects.length === 0) return [];
  try {
    return checkTogether(objects, options, featureGates);
  } catch (error) {
    if (objects.length > 1) return objects.flatMap((object) => askKeelguard([object], options, featureGates));
    return [{ errors: [], warnings: [], crash: error instanceof Error ? (error.stack ?? error.message) : `${error}` }];
  }
}

function checkTogether(
  objects: readonly JsonObject[],
  options: CheckOptions,
  featureGates: GateSettings = {},
): KeelguardAnswer[] {
  const seen: JsonObject[] = [];
  const spy = defineRule({
    id: SPY,
    severity: 'warning',
    description: 'Keeps the object with its defaults, and reports its number.',
    remedy: 'None is needed.',
    checks: [{ group: '*', kind: '*' }],
    check: (object) => [invalid([], String(seen.push(object) - 1))],
  });
  const files = objects.map((object, index) => ({ file: `${index}.json`, text: canonicalJson(object) }));
  const report = check(files, {
    ...options,
    config: { ...CONFIG, featureGates },
    rules: [spy, ...(options.rules ?? [])],
  });
  return files.map(({ file }) => {
    const findings = report.objects.flatMap((reported) => (reported.file === file ? reported.findings : []));
    const verdict = findings.filter(({ rule }) => SERVER_VERDICT.test(rule));
    const failure = findings.find(({ rule, message }) => message.startsWith(`the rule ${rule} failed on `));
    if (failure) return { errors: [], warnings: [], crash: failure.message };
    return {
      errors: verdict.filter(({ severity }) => severity === 'error'),
      warnings: verdict.filter(({ severity }) => severity === 'warning'),
      defaulted: seen[Number(findings.find(({ rule }) => rule === SPY)?.message)],
    };
  });
}
