// One result for a check against several releases. A finding that does not hold in all of them says where it does.
import { formatPath } from '../../object/field-path.js';
import { getOrCreate } from '../../object/maps.js';
import { listed } from '../../object/show.js';
import type { CheckResult, ObjectResult } from '../../report/result.js';

type Finding = ObjectResult['findings'][number];

/** The same thing in each release that has it, the oldest first. */
type Row<Item> = Map<string, Item>;

/**
 * @param results by Kubernetes version, the oldest first
 * @param upgradeFrom the version among them that is not judged, and only tells which findings the others bring
 */
export function mergeResults(results: Row<CheckResult>, upgradeFrom?: string): CheckResult {
  const judged = new Map([...results].filter(([version]) => version !== upgradeFrom));
  const all = [...judged.values()];
  const isJudged = (row: Row<unknown>): boolean => row.size > 1 || !row.has(upgradeFrom ?? '');

  const mergeFinding = (row: Row<Finding>): Finding => {
    const newest = newestOf(row);
    const own = [...row].filter(([version]) => version !== upgradeFrom);
    // The base excuses it only if it does so in each release.
    const finding = newest.isOld ? { ...newest, isOld: own.every(([, { isOld }]) => isOld) } : newest;
    const kubernetesVersions = [...row.keys()];
    const where = row.size < results.size ? ` (only in Kubernetes ${listed(kubernetesVersions)})` : '';
    return { ...finding, kubernetesVersions, message: finding.message + where };
  };

  const mergeOutcome = (row: Row<ObjectResult>): ObjectResult => {
    const outcomes = [...row].flatMap(([version, outcome]) => (version === upgradeFrom ? [] : outcome));
    return {
      // Only with findings is a heading rid of secrets.
      ...(outcomes.findLast(({ findings }) => findings.length > 0) ?? newestOf(row)),
      hasSchema: outcomes.every(({ hasSchema }) => hasSchema),
      mayHoldSecret: outcomes.some(({ mayHoldSecret }) => mayHoldSecret),
      findings: alignFindings(row).filter(isJudged).map(mergeFinding),
    };
  };

  return {
    ...newestOf(judged),
    kubernetesVersions: [...judged.keys()],
    upgradeFrom,
    files: Math.max(...all.map(({ files }) => files)),
    outcomes: align(results, ({ outcomes }) => outcomes, keyOfOutcome)
      .filter(isJudged)
      .map(mergeOutcome),
    skipped: align(judged, ({ skipped }) => skipped, JSON.stringify).map(newestOf),
    excepted: Math.max(...all.map(({ excepted }) => excepted)),
    notices: [...new Set(all.flatMap(({ notices }) => notices))],
  };
}

function newestOf<Item>(row: Row<Item>): Item {
  return [...row.values()].at(-1) as Item;
}

/** Pairs the first item of each key in every release, then the second, and so on. */
function align<Whole, Item>(
  wholes: Row<Whole>,
  itemsOf: (whole: Whole, version: string) => readonly Item[],
  keyOf: (item: Item) => string,
): Row<Item>[] {
  const rows = new Map<string, Row<Item>>();
  for (const [version, whole] of wholes) {
    const uses = new Map<string, number>();
    for (const item of itemsOf(whole, version)) {
      const key = keyOf(item);
      const use = (uses.get(key) ?? 0) + 1;
      uses.set(key, use);
      getOrCreate(rows, `${use} ${key}`, () => new Map()).set(version, item);
    }
  }
  return [...rows.values()];
}

/** A chart gives other text for each release, so there an object goes by its name. */
function keyOfOutcome({ document: { source, start }, path, heading }: ObjectResult): string {
  return JSON.stringify([source.file, source.isRendered ? heading : [start, path]]);
}

/** Releases may word one fault differently, so the message only decides among several faults of a kind in one field. */
function alignFindings(outcomes: Row<ObjectResult>): Row<Finding>[] {
  const placeOf = ({ rule, severity, type, field }: Finding): string =>
    `${rule} ${severity} ${type} ${formatPath(field)}`;
  const placesInOne = [...outcomes.values()].map(({ findings }) => findings.map(placeOf));
  const crowded = new Set(placesInOne.flatMap(repeatedIn));
  const keyOf = (finding: Finding): string =>
    crowded.has(placeOf(finding)) ? `${placeOf(finding)} ${finding.message}` : placeOf(finding);
  return align(outcomes, ({ findings }) => findings, keyOf);
}

function repeatedIn(texts: readonly string[]): string[] {
  const seen = new Set<string>();
  return texts.filter((text) => seen.size === seen.add(text).size);
}
