// A check: load the files, judge each object for each release, answer what needs them all, and grade the findings.

import { versionsToJudge } from '../../engine/ruleset.js';
import { MIB } from '../../object/sizes.js';
import type { CheckResult } from '../../report/result.js';
import { type Input, type LoadRequest, loadEach } from '../load/load.js';
import type { LoadedFile } from '../load/loaded-file.js';
import { heedDeliveryDoubts } from './delivery-doubts.js';
import { mergeResults } from './merge-results.js';
import { markOldFindings } from './old-findings.js';
import { ReleaseCheck } from './release-check.js';
import { dropRepeatedFindings } from './repeated-findings.js';
import type { CheckSettings } from './settings.js';
import { heedThirdPartyCharts } from './third-party-charts.js';
import { ThreadPool } from './thread-pool.js';
import { foldUnevaluatedPolicies } from './unevaluated-policies.js';
import { heedUnreadSurroundings } from './unread-surroundings.js';

export interface CheckRequest extends Omit<LoadRequest, 'kubernetesVersion' | 'selector'>, CheckSettings {
  /** They win over the config's. */
  kubernetesVersions?: readonly string[];
}

/** This many objects, or a file of this length, take a tenth of a second or more. */
const PROGRESS_OBJECTS = 1000;
const LARGE_FILE_CHARACTERS = 4 * MIB;

/** @throws UserError if the CRDs or the existing objects cannot be read */
export function checkFiles(request: CheckRequest): CheckResult {
  return checkInputs(loadEach(request, versionsToJudge(request)), request);
}

/** @param inputs one for each release, the oldest first */
export function checkInputs(inputs: readonly Input[], settings: CheckSettings): CheckResult {
  const results = checkTogether(inputs, settings);
  const bases = settings.newOnly ? inputs.flatMap(({ base }) => base ?? []) : [];
  if (bases.length > 0)
    for (const [version, base] of checkTogether(bases, settings))
      markOldFindings(results.get(version) as CheckResult, base);
  const [first] = results.values();
  const result = first && results.size === 1 ? first : mergeResults(results, settings.upgradeFrom);
  if (hasDeliveries(inputs)) dropRepeatedFindings(result);
  foldUnevaluatedPolicies(result, inputs);
  return result;
}

/** Each document is parsed once, and judged for every release before the next, so that none has to be kept. */
function checkTogether(inputs: readonly Input[], settings: CheckSettings): Map<string, CheckResult> {
  const checks = inputs.map((input) => new ReleaseCheck(input, settings, inputs.length > 1));
  const files = [...new Set(inputs.flatMap((input) => input.files))].sort((a, b) => a.index - b.index);
  const threads = ThreadPool.start(inputs, settings);
  let objects = 0;
  const tellProgress = ({ index }: LoadedFile): void =>
    settings.onProgress?.({ objects, file: index + 1, files: files.length });
  try {
    for (const file of files) {
      const readers = checks.filter((check) => check.begin(file));
      if (file.file.source.text.length > LARGE_FILE_CHARACTERS) tellProgress(file);
      let isEmpty = !file.file.problem;
      for (const one of file.read(threads?.resultFor.bind(threads, file.index))) {
        for (const check of readers) check.add(one, file);
        if (!('reason' in one) && ++objects % PROGRESS_OBJECTS === 0) tellProgress(file);
        isEmpty = false;
      }
      if (isEmpty) for (const check of readers) check.noteEmpty(file);
    }
  } finally {
    threads?.stop();
  }
  const results = new Map(checks.map((check) => [check.kubernetesVersion, check.finish()]));
  for (const result of hasDeliveries(inputs) ? results.values() : []) {
    heedDeliveryDoubts(result);
    heedThirdPartyCharts(result);
  }
  const unread = settings.live?.unreadSurroundings ?? [];
  if (unread.length > 0) for (const result of results.values()) heedUnreadSurroundings(result, unread);
  return results;
}

function hasDeliveries(inputs: readonly Input[]): boolean {
  return inputs.some(({ files }) => files.some(({ file }) => file.unrendered !== undefined));
}
