import { describeObject } from '@keelguard/core/object/identity';
import { groupBy } from '@keelguard/core/object/maps';
import { listed } from '@keelguard/core/object/show';
import { toReport } from '@keelguard/core/report/json';
import type { ReportedObject } from '@keelguard/core/report/report';
import { type Painter, printable, printableJson, unpainted } from '@keelguard/core/report/terminal';
import { ACTIONS, type Action, type SyncedObject, type SyncResult } from './result.js';
import type { CheckedSync } from './sync-files.js';

export interface SyncReport extends SyncResult {
  /** The objects in which the check found something, as `check` reports them. */
  findings: ReportedObject[];
}

const STYLES = {
  created: 'green',
  configured: 'yellow',
  unchanged: 'dim',
  deleted: 'red',
  kept: 'yellow',
  failed: 'red',
} as const;
const ACTION_WIDTH = Math.max(...ACTIONS.map(({ length }) => length));
const MAX_REPEATS = 10;

export function toSyncReport({ result, check }: CheckedSync): SyncReport {
  const withFindings = check && { ...check, outcomes: check.outcomes.filter(({ findings }) => findings.length > 0) };
  return { ...result, findings: withFindings ? toReport(withFindings).objects : [] };
}

export function formatSyncJson(checked: CheckedSync): string {
  return printableJson(toSyncReport(checked));
}

/** One for each object, but many that failed or were kept for one reason share a line. */
export function linesOf(objects: readonly SyncedObject[]): { action: Action; text: string }[] {
  const causeOf = ({ action, reason }: SyncedObject): string =>
    action === 'failed' || action === 'kept' ? `${action} ${reason}` : '';
  const byCause = groupBy(objects.filter(causeOf), causeOf);
  return objects.flatMap((object) => {
    const { action, reason } = object;
    const alike = byCause.get(causeOf(object)) ?? [];
    const ending = reason ? `: ${reason}` : '';
    if (alike.length <= MAX_REPEATS) return [{ action, text: describeObject(object) + ending }];
    return object === alike[0]
      ? [{ action, text: listed(alike.map(describeObject), 'and', MAX_REPEATS) + ending }]
      : [];
  });
}

export function formatSyncText({ source, dryRun, status, objects }: SyncResult, paint: Painter = unpainted): string {
  const lines = linesOf(objects).map(
    ({ action, text }) => `${paint(STYLES[action], action.padEnd(ACTION_WIDTH))} ${printable(text)}`,
  );
  const countOf = (action: Action): number => objects.filter((object) => object.action === action).length;
  const counts = ACTIONS.filter(countOf)
    .map((action) => `${countOf(action)} ${action}`)
    .join(', ');
  const summary = status === 'refused' ? 'refused, and nothing was applied or deleted' : counts || 'nothing to do';
  const ending = `${status === 'incomplete' ? ' The sync is incomplete.' : ''}${dryRun ? ' This was a dry run.' : ''}`;
  return `${[...lines, `Source ${source}: ${summary}.${ending}`].join('\n')}\n`;
}
