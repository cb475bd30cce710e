// The outcomes that Flux and Argo CD have in common.
import type { ManifestFile } from '../manifest/file.js';
import type { InputFinding } from '../manifest/read.js';
import { joined } from '../manifest/unknowns.js';
import type { FieldPath } from '../object/field-path.js';
import { invalid, under } from '../object/finding.js';
import type { RuleInfo } from '../object/rule.js';
import { badValues } from '../rules/gitops.js';
import { downloadFailed, notRendered, renderFailed } from '../rules/rendering.js';
import type { BuildFailure, Built } from './builds.js';
import type { Lack } from './remote.js';
import type { Outcome } from './tool.js';

/** Nothing is known to be wrong, but it cannot be followed. */
export function unfollowed(field: FieldPath, reason: string): Outcome {
  return undeliverable(notRendered, field, reason);
}

export function undeliverable(rule: RuleInfo, field: FieldPath, message: string): Outcome {
  return { findings: [{ ...under(rule, invalid(field, message)), isNotRendered: true }] };
}

/**
 * @param field names what was built
 * @param how is set on each file
 */
export function outcomeOf({ files, inputs, failures }: Built, field: FieldPath, how: Partial<ManifestFile>): Outcome {
  return {
    files: files.map((file) => ({ ...file, ...how, unknowns: joined(how.unknowns, file.unknowns) })),
    inputs,
    findings: failures.map((failure, index) => findingOf(failure, field, index)),
  };
}

/** @param index is the failure's among those of its build, which counts once as not rendered */
export function findingOf(failure: BuildFailure, field: FieldPath, index: number): InputFinding {
  const { message, isCertain, place, refusedValue, isRendered } = failure;
  const finding = { ...invalid(field, message), place, isNotRendered: index === 0 && !isRendered };
  if (refusedValue) return { ...finding, rule: badValues.id, isUncertain: !isCertain };
  return { ...finding, rule: ruleOf(failure).id };
}

export function failureOfLack({ cause, reason, isCertain = false }: Lack): BuildFailure {
  return { message: reason, isCertain, isOfDownload: cause !== 'unfetched' };
}

/** @param ifCertain is the rule of an error */
export function ruleOf({ isCertain, isOfDownload }: BuildFailure, ifCertain: RuleInfo = renderFailed): RuleInfo {
  return isCertain ? ifCertain : isOfDownload ? downloadFailed : notRendered;
}
