// One result for a check against several releases. A finding that does not hold in all of them says where it does.
import { anywhereInLists } from '../../object/field-path.js';
import type { Heading } from '../../object/identity.js';
import { listed } from '../../object/show.js';
import type { CheckResult, ObjectFinding, ObjectResult } from '../../report/result.js';
import { align, type ByVersion, newestOf } from './align.js';

/** A chart gives other text for each release, in which an object may have another API version, or a random name. */
const SAME_OBJECT = [
  objectKey((heading) => heading),
  objectKey(({ kind, namespace, name }) => [kind, namespace, name]),
  objectKey(({ kind, namespace, name }) => [kind, namespace, name?.length]),
];

/** A chart may move the items of a list, and releases may word one fault differently. */
const SAME_FAULT = [
  faultKey(({ field, message }) => [field, message]),
  faultKey(({ field, message }) => [anywhereInLists(field), message]),
  faultKey(({ field }) => field),
];

function objectKey(identify: (heading: Heading) => unknown): (outcome: ObjectResult) => string {
  return ({ document: { source, start }, path, heading, set, file }) =>
    JSON.stringify([set, file.via, source.file, source.isRendered ? heading && identify(heading) : [start, path]]);
}

function faultKey(locate: (finding: ObjectFinding) => unknown): (finding: ObjectFinding) => string {
  return (finding) => JSON.stringify([finding.rule, finding.severity, finding.type, locate(finding)]);
}

/** @param upgradeFrom the version among them that is not judged, and only tells which findings the others bring */
export function mergeResults(results: ByVersion<CheckResult>, upgradeFrom?: string): CheckResult {
  const judgedIn = <Item>(row: ByVersion<Item>): ByVersion<Item> =>
    new Map([...row].filter(([version]) => version !== upgradeFrom));
  const isJudged = (row: ByVersion<unknown>): boolean => judgedIn(row).size > 0;

  function mergeFinding(row: ByVersion<ObjectFinding>): ObjectFinding {
    const newest = newestOf(row);
    const kubernetesVersions = [...row.keys()];
    const where = row.size < results.size ? ` (only in Kubernetes ${listed(kubernetesVersions)})` : '';
    // The base excuses it only if it does so in each release.
    const isOld = newest.isOld && [...judgedIn(row).values()].every((finding) => finding.isOld);
    return { ...newest, kubernetesVersions, message: newest.message + where, isOld };
  }

  function mergeOutcome(row: ByVersion<ObjectResult>): ObjectResult {
    const outcomes = [...judgedIn(row).values()];
    return {
      // A secret in a name is concealed only where the object has findings.
      ...(outcomes.findLast(({ findings }) => findings.length > 0) ?? newestOf(row)),
      hasSchema: outcomes.every(({ hasSchema }) => hasSchema),
      mayHoldSecret: outcomes.some(({ mayHoldSecret }) => mayHoldSecret),
      findings: align(row, ({ findings }) => findings, SAME_FAULT)
        .filter(isJudged)
        .map(mergeFinding),
    };
  }

  const judged = judgedIn(results);
  const all = [...judged.values()];
  return {
    ...newestOf(judged),
    kubernetesVersions: [...judged.keys()],
    upgradeFrom,
    files: Math.max(...all.map(({ files }) => files)),
    outcomes: align(results, ({ outcomes }) => outcomes, SAME_OBJECT)
      .filter(isJudged)
      .map(mergeOutcome),
    skipped: align(judged, ({ skipped }) => skipped, [(one): string => JSON.stringify(one)]).map(newestOf),
    notRendered: Math.max(...all.map(({ notRendered }) => notRendered)),
    excepted: Math.max(...all.map(({ excepted }) => excepted)),
    notices: [...new Set(all.flatMap(({ notices }) => notices))],
  };
}
