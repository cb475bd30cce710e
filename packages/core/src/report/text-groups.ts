// Many warnings, rule by rule, so that they fit a screen or two.

import { describeFinding } from '../object/finding.js';
import { describeObject } from '../object/identity.js';
import { getOrCreate, groupBy } from '../object/maps.js';
import { counted } from '../object/show.js';
import { unknownKind } from '../rules/kubernetes/decoding.js';
import type { FindingLocator, SourceLocation } from './finding-locator.js';
import type { ObjectFinding, ObjectResult } from './result.js';
import { type Painter, printable } from './terminal.js';

export interface CountedFinding {
  outcome: ObjectResult;
  finding: ObjectFinding;
  /** How many findings it stands for. */
  count: number;
}

export interface WarningGroup {
  rule: string;
  count: number;
  /** The first of each message, and of those only as many as there is room for. */
  rows: CountedFinding[];
}

const MAX_UNGROUPED = 10;
const ROWS_IN_ALL = 40;
const MIN_ROWS_OF_A_RULE = 3;

/** A group for each rule that has several of the warnings. None while they are few. */
export function groupWarnings(warnings: readonly CountedFinding[]): WarningGroup[] {
  if (warnings.length <= MAX_UNGROUPED) return [];
  const byRule = groupBy(warnings, ({ finding }) => finding.rule);
  const groups = [...byRule]
    .filter(([, items]) => items.length > 1)
    .map(([rule, items]) => ({ rule, count: countOf(items), rows: rowsOf(items) }));
  const rowsWith = (limit: number): number => groups.reduce((sum, { rows }) => sum + Math.min(rows.length, limit), 0);
  let limit = ROWS_IN_ALL;
  while (limit > MIN_ROWS_OF_A_RULE && rowsWith(limit) > ROWS_IN_ALL) limit--;
  return groups.map((group) => ({ ...group, rows: group.rows.slice(0, limit) }));
}

export function formatGroup(
  { rule, count, rows }: WarningGroup,
  remedy: string,
  locator: FindingLocator,
  paint: Painter,
): string {
  const unlisted = count - countOf(rows);
  const isPerKind = rule === unknownKind.id;
  return [
    `${paint('yellow', counted(count, 'warning'))} of ${printable(rule)}${isPerKind ? ': with no CRD at hand, their fields were not checked' : ''}`,
    ...rows.map((row) => {
      const place = formatLocation(locator.locationOf(row.outcome, row.finding), paint);
      return `  ${place} ${printable(isPerKind ? describeKind(row) : describeRow(row))}`;
    }),
    ...(unlisted > 0 ? [`  and ${unlisted} more, which -o json lists`] : []),
    ...(remedy ? [`  ${paint('dim', printable(remedy))}`] : []),
  ].join('\n');
}

export function formatLocation({ file, line, column }: SourceLocation, paint: Painter): string {
  return paint('bold', printable(line === undefined ? `${file}:` : `${file}:${line}:${column}:`));
}

/** The most frequent first, and otherwise in input order. */
function rowsOf(items: readonly CountedFinding[]): CountedFinding[] {
  const byMessage = new Map<string, CountedFinding>();
  for (const item of items)
    getOrCreate(byMessage, item.finding.message, () => ({ ...item, count: 0 })).count += item.count;
  return [...byMessage.values()].sort((a, b) => b.count - a.count);
}

function countOf(items: readonly CountedFinding[]): number {
  return items.reduce((sum, { count }) => sum + count, 0);
}

function describeKind({ outcome: { heading }, count }: CountedFinding): string {
  return `${heading?.kind} of ${heading?.apiVersion} (${counted(count, 'object')})`;
}

function describeRow({ outcome: { heading }, finding, count }: CountedFinding): string {
  const subject = heading ? `${describeObject(heading)}: ` : '';
  return `${subject}${describeFinding(finding)}${count > 1 ? ` (and ${count - 1} more like it)` : ''}`;
}
