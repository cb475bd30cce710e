// The result of one attempt at a SyncSource, in the words of its status.
import { counted, listed } from '@keelguard/core/object/show';
import { shortened } from '../reconcile/status.js';
import { linesOf, type SyncReport } from '../sync/report.js';
import { ACTIONS, type Action, type SyncedObject } from '../sync/result.js';

const MAX_NAMED = 10;
const MAX_LINE_LENGTH = 1000;
/** The synchronizer's messages name the flags of `keelguard sync`. */
const SPEC_FOR_FLAG: readonly [RegExp, string][] = [
  [/give --allow-empty/g, 'set spec.allowEmpty'],
  [/give --max-deletions /g, 'set spec.maxDeletions to '],
  [/--adopt\b/g, 'spec.adopt'],
  [/--delete-stateful\b/g, 'spec.deleteStateful'],
  [/pipe the output of ("[^"]*") into "keelguard sync -"/g, 'commit the output of $1, and point spec.git.path at that'],
  [/(list (?:it|the file) in) ignorePaths/g, '$1 spec.ignorePaths'],
  [/give --var ([^\s=]+)=VALUE/g, "set $1 under vars in the controller's config"],
];

export interface AttemptResult {
  reason:
    | 'Synced'
    | 'Refused'
    | 'Incomplete'
    | 'Suspended'
    | 'InvalidSpec'
    | 'NotPermitted'
    | 'AccountNotFound'
    | 'FetchFailed'
    | 'SyncFailed';
  message: string;
  commit?: string;
  /** Only if objects were put to the server. */
  counts?: Record<Action, number>;
  warnings?: string[];
}

export function resultOf({ status, objects, problems, warnings, findings }: SyncReport): AttemptResult {
  const having = (action: Action): SyncedObject[] => objects.filter((object) => object.action === action);
  const reasonsOf = (action: Action): string[] => linesOf(having(action)).map(({ text }) => `${action} ${text}`);
  const findingsOf = (severity: string): string[] =>
    findings.flatMap(({ file, findings: found }) =>
      found
        .filter((finding) => finding.severity === severity)
        .map(({ line, rule, field, message }) => `${file}:${line}: ${rule}: ${field && `${field}: `}${message}`),
    );
  const faults = forStatus([...problems, ...findingsOf('error'), ...reasonsOf('failed')]).join('\n');
  const notes = forStatus([...reasonsOf('kept'), ...warnings, ...findingsOf('warning')]);
  if (status === 'refused') return { reason: 'Refused', message: faults, warnings: notes };

  const counts = Object.fromEntries(ACTIONS.map((action) => [action, having(action).length])) as Record<Action, number>;
  if (status === 'incomplete') return { reason: 'Incomplete', message: faults, counts, warnings: notes };
  const parts = [`${counted(counts.created + counts.configured + counts.unchanged, 'object')} in sync`];
  if (counts.kept > 0) parts.push(`${counts.kept} kept`);
  return { reason: 'Synced', message: listed(parts), counts, warnings: notes };
}

function forStatus(lines: string[]): string[] {
  const first = lines
    .slice(0, MAX_NAMED)
    .map((line) => SPEC_FOR_FLAG.reduce((text, pair) => text.replace(...pair), line));
  return [
    ...first.map(withoutItsMiddle),
    ...(lines.length > MAX_NAMED ? [`and ${lines.length - MAX_NAMED} more`] : []),
  ];
}

/** Keeps the end of a long line, where the remedy stands. */
function withoutItsMiddle(line: string): string {
  const half = MAX_LINE_LENGTH / 2;
  return shortened(line.length > MAX_LINE_LENGTH ? `${line.slice(0, half)}...${line.slice(-half)}` : line);
}
