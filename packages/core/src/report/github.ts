// A result as the workflow commands of GitHub Actions, which become annotations.

import { toEscape } from '../object/show.js';
import {
  type Diagnostic,
  describeDiagnostic,
  describeLocation,
  describeSeverity,
  diagnosticsOf,
  type LocateFile,
} from './diagnostics.js';
import { noticesOf } from './notices.js';
import type { CheckResult } from './result.js';
import { printable, unpainted } from './terminal.js';
import { formatSummary } from './text-summary.js';

/** Errors come last, where the log leaves the reader. */
const COMMANDS = ['notice', 'warning', 'error'] as const;

type Command = (typeof COMMANDS)[number];

export function formatGithub(result: CheckResult, { locate }: { locate: LocateFile }): string {
  const remedies = new Map(result.rules.map(({ id, remedy }) => [id, remedy]));
  const diagnostics = diagnosticsOf(result.outcomes, locate);
  const annotations = COMMANDS.flatMap((command) =>
    diagnostics
      .filter((diagnostic) => commandOf(diagnostic) === command)
      .map((diagnostic) => annotate(diagnostic, remedies.get(diagnostic.finding.rule))),
  );
  // A plain line of the log is seen by nobody while the job passes.
  const notices = noticesOf(result).map((notice) => formatCommand('warning', { title: 'keelguard' }, [notice]));
  return `${[...notices, ...annotations, formatSummary(result, unpainted)].join('\n')}\n`;
}

function commandOf({ finding }: Diagnostic): Command {
  return finding.isOld ? 'notice' : finding.severity;
}

function annotate(diagnostic: Diagnostic, remedy: string | undefined): string {
  const { finding, path, line, column } = diagnostic;
  const place = path === undefined ? {} : { file: path, line, col: column };
  const title = printable(finding.isOld ? `${finding.rule} (${describeSeverity(diagnostic)})` : finding.rule);
  // The log shows the message without the properties, and only the first few become annotations.
  const message = `${describeLocation(diagnostic)}: ${describeDiagnostic(diagnostic)}`;
  return formatCommand(commandOf(diagnostic), { ...place, title }, remedy ? [message, remedy] : [message]);
}

function formatCommand(
  command: Command,
  properties: Record<string, string | number | undefined>,
  lines: string[],
): string {
  const pairs = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${escapeProperty(String(value))}`,
  );
  const data = lines.map(printable).join('\n').replace(/[%\n]/g, encodeURIComponent);
  return `::${command} ${pairs.join(',')}::${data}`;
}

/** A file's name has to stay exact, so only the control characters that the runner cannot decode are rewritten. */
function escapeProperty(value: string): string {
  return value.replace(/[%\r\n:,]/g, encodeURIComponent).replace(/\p{Cc}/gu, toEscape);
}
