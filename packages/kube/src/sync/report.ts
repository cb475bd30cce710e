import {
  describeObject,
  painter,
  printable,
  printableJson,
  type ReportedObject,
  toReport,
} from '@keelguard/core/for-kube';
import { ACTIONS, type Action, type SyncResult } from './result.js';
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

export function toSyncReport({ result, check }: CheckedSync): SyncReport {
  const withFindings = check && { ...check, outcomes: check.outcomes.filter(({ findings }) => findings.length > 0) };
  return { ...result, findings: withFindings ? toReport(withFindings).objects : [] };
}

export function formatSyncJson(checked: CheckedSync): string {
  return printableJson(toSyncReport(checked));
}

export function formatSyncText(
  { source, dryRun, status, objects }: SyncResult,
  { colour }: { colour: boolean },
): string {
  const paint = painter(colour);
  const lines = objects.map((object) => {
    const { action, reason } = object;
    return `${paint(STYLES[action], action.padEnd(ACTION_WIDTH))} ${printable(describeObject(object) + (reason ? `: ${reason}` : ''))}`;
  });
  const countOf = (action: Action): number => objects.filter((object) => object.action === action).length;
  const counts = ACTIONS.filter(countOf)
    .map((action) => `${countOf(action)} ${action}`)
    .join(', ');
  const summary = status === 'refused' ? 'refused, and nothing was applied or deleted' : counts || 'nothing to do';
  const ending = `${status === 'incomplete' ? ' The sync is incomplete.' : ''}${dryRun ? ' This was a dry run.' : ''}`;
  return `${[...lines, `Source ${source}: ${summary}.${ending}`].join('\n')}\n`;
}
