// Many warnings, rule by rule, so that they fit a screen or two.

import { describeFinding } from '../object/finding.js';
import { describeObject } from '../object/identity.js';
import { getOrCreate, groupBy } from '../object/maps.js';
import { counted } from '../object/show.js';
import { unknownKind } from '../rules/kubernetes/decoding.js';
import { declarationOf, type FindingLocator, type SourceLocation } from './finding-locator.js';
import type { ObjectFinding, ObjectResult } from './result.js';
import { type Painter, printable, unpainted, widthOf } from './terminal.js';

export interface CountedFinding {
  outcome: ObjectResult;
  finding: ObjectFinding;
  /** How many findings it stands for. */
  count: number;
}

interface Row {
  location: SourceLocation;
  text: string;
  count: number;
}

export interface WarningGroup {
  rule: string;
  count: number;
  /** The first of each message and line, and of those only as many as there is room for. */
  rows: Row[];
}

const MAX_UNGROUPED = 10;
const ROWS_IN_ALL = 40;
/** Two screens. */
const SCREEN = { lines: 100, columns: 120 };
/** What a warning takes in full, and what a group takes besides its rows. */
const LINES_OF = { warning: 8, group: 4, summary: 2 };
/** Beyond this, a rule with one warning is a group too. */
const MAX_IN_FULL = 4;

/** A group for each rule that has several of the warnings. None while they are few. */
export function groupWarnings(warnings: readonly CountedFinding[], locator: FindingLocator): WarningGroup[] {
  if (warnings.length <= MAX_UNGROUPED) return [];
  const byRule = [...groupBy(warnings, ({ finding }) => finding.rule)];
  const lone = byRule.filter(([, items]) => items.length === 1).length;
  const inFull = lone > MAX_IN_FULL ? 0 : lone;
  const groups = byRule
    .filter(([, items]) => items.length > 1 || inFull === 0)
    .map(([rule, items]) => ({ rule, count: countOf(items), rows: rowsOf(items, locator) }));
  const room = SCREEN.lines - LINES_OF.summary - inFull * LINES_OF.warning - groups.length * LINES_OF.group;
  const fits = (limit: number): boolean => {
    const rows = groups.flatMap((group) => group.rows.slice(0, limit));
    return rows.length <= ROWS_IN_ALL && rows.reduce((sum, row) => sum + heightOf(row), 0) <= room;
  };
  let limit = ROWS_IN_ALL;
  while (limit > 1 && !fits(limit)) limit--;
  return groups.map((group) => ({ ...group, rows: group.rows.slice(0, limit) }));
}

export function formatGroup({ rule, count, rows }: WarningGroup, remedy: string, paint: Painter): string {
  const unlisted = count - countOf(rows);
  const isPerKind = rule === unknownKind.id;
  return [
    `${paint('yellow', counted(count, 'warning'))} of ${printable(rule)}${isPerKind ? ': with no CRD at hand, their fields were not checked' : ''}`,
    ...rows.map((row) => formatRow(row, paint)),
    ...(unlisted > 0 ? [`  and ${unlisted} more, which -o json lists`] : []),
    ...(remedy ? [`  ${paint('dim', printable(remedy))}`] : []),
  ].join('\n');
}

export function formatLocation({ file, line, column }: SourceLocation, paint: Painter): string {
  return paint('bold', printable(line === undefined ? `${file}:` : `${file}:${line}:${column}:`));
}

function formatRow({ location, text }: Row, paint: Painter): string {
  return `  ${formatLocation(location, paint)} ${printable(text)}`;
}

function heightOf(row: Row): number {
  return Math.ceil(widthOf(formatRow(row, unpainted)) / SCREEN.columns);
}

/** The most frequent first, and otherwise in input order. */
function rowsOf(items: readonly CountedFinding[], locator: FindingLocator): Row[] {
  const locate = ({ outcome, finding }: CountedFinding): SourceLocation => locator.locationOf(outcome, finding);
  // One line of a component, a template or a source gives many objects their warnings, each with its own name in it.
  const lineOf = (item: CountedFinding): unknown => {
    const mayBeShared = item.outcome.file.tracer || item.finding.place;
    const location = mayBeShared && item.finding.rule !== unknownKind.id ? locate(item) : undefined;
    return location?.line === undefined ? item : formatLocation(location, unpainted);
  };
  return summed(
    summed(items, ({ finding }) => finding.message),
    lineOf,
  )
    .sort((a, b) => b.count - a.count)
    .slice(0, ROWS_IN_ALL)
    .map((item) => ({
      location: locate(item),
      text: item.finding.rule === unknownKind.id ? describeKind(item) : describeRow(item, locate(item)),
      count: item.count,
    }));
}

function summed(items: readonly CountedFinding[], keyOf: (item: CountedFinding) => unknown): CountedFinding[] {
  const byKey = new Map<unknown, CountedFinding>();
  for (const item of items) getOrCreate(byKey, keyOf(item), () => ({ ...item, count: 0 })).count += item.count;
  return [...byKey.values()];
}

function countOf(items: readonly { count: number }[]): number {
  return items.reduce((sum, { count }) => sum + count, 0);
}

function describeKind({ outcome: { heading }, count }: CountedFinding): string {
  return `${heading?.kind} of ${heading?.apiVersion} (${counted(count, 'object')})`;
}

function describeRow({ outcome, finding, count }: CountedFinding, { line }: SourceLocation): string {
  const { heading } = outcome;
  const declaration = line === undefined ? declarationOf(outcome) : undefined;
  const origin = declaration ? `, from ${declaration.file}:${declaration.line}` : '';
  const subject = heading ? `${describeObject(heading)}: ` : '';
  return `${subject}${describeFinding(finding)}${origin}${count > 1 ? ` (and ${count - 1} more like it)` : ''}`;
}
