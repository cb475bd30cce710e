// A result as SARIF 2.1.0, with what GitHub's code scanning asks of it.

import { formatPath } from '../object/field-path.js';
import { describeObject, groupKindOf } from '../object/identity.js';
import type { JsonObject } from '../object/json.js';
import type { RuleInfo } from '../object/rule.js';
import { counted } from '../object/show.js';
import { type Diagnostic, describeDiagnostic, diagnosticsOf, type LocateFile } from './diagnostics.js';
import { noticesOf } from './notices.js';
import type { CheckResult } from './result.js';
import { printable, printableJson } from './terminal.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
/** GitHub's limit is 1,024 characters. */
const MAX_DESCRIPTION_LENGTH = 1000;
/** GitHub refuses a run with more results. */
const MAX_RESULTS = 25_000;

export interface SarifOptions {
  locate: LocateFile;
  /** Keelguard's own version. */
  version: string;
  hash(text: string): string;
}

export function formatSarif(result: CheckResult, { locate, version, hash }: SarifOptions): string {
  const { diagnostics, notices } = withinLimit(diagnosticsOf(result.outcomes, locate));
  const known = new Map(result.rules.map((rule) => [rule.id, rule]));
  const ruleIds = [...new Set(diagnostics.map(({ finding }) => finding.rule))].sort();
  const uses = new Map<string, number>();
  const results = diagnostics.map((diagnostic): JsonObject => {
    const { rule, severity, isOld } = diagnostic.finding;
    const essence = hash(essenceOf(diagnostic));
    const use = (uses.get(essence) ?? 0) + 1;
    uses.set(essence, use);
    return {
      ruleId: rule,
      ruleIndex: ruleIds.indexOf(rule),
      level: severity,
      message: messageOf(describeDiagnostic(diagnostic)),
      locations: [locationOf(diagnostic)],
      partialFingerprints: fingerprintsOf(diagnostic, `${essence}:${use}`),
      baselineState: isOld ? 'unchanged' : result.isNewOnly ? 'new' : undefined,
    };
  });
  const rules = ruleIds.map((id) =>
    describeRule(known.get(id) ?? { id, severity: 'error', description: id, remedy: '' }),
  );
  const notifications = [...noticesOf(result), ...notices].map((notice) => ({
    level: 'warning',
    message: messageOf(notice),
  }));
  return printableJson({
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Keelguard', version, semanticVersion: version, rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        columnKind: 'unicodeCodePoints',
        results,
      },
    ],
  });
}

/** Errors go first, and of each severity those that the base did not have. */
function withinLimit(all: Diagnostic[]): { diagnostics: Diagnostic[]; notices: string[] } {
  if (all.length <= MAX_RESULTS) return { diagnostics: all, notices: [] };
  const rank = ({ finding }: Diagnostic): number => (finding.severity === 'error' ? 0 : 2) + (finding.isOld ? 1 : 0);
  const diagnostics = all.toSorted((a, b) => rank(a) - rank(b));
  const leftOut = diagnostics.splice(MAX_RESULTS);
  const errors = leftOut.filter(({ finding }) => finding.severity === 'error').length;
  const counts = `${counted(errors, 'error')} and ${counted(leftOut.length - errors, 'warning')}`;
  const notice = `${counts} are left out, since GitHub takes at most ${MAX_RESULTS} results; -o json lists them all`;
  return { diagnostics, notices: [notice] };
}

function describeRule({ id, severity, description, remedy }: RuleInfo): JsonObject {
  const full = description || id;
  const [firstSentence = full] = full.split(/(?<=\.)\s+(?=[A-Z])/);
  return {
    id,
    shortDescription: messageOf(firstSentence, MAX_DESCRIPTION_LENGTH),
    fullDescription: messageOf(full, MAX_DESCRIPTION_LENGTH),
    help: messageOf(remedy ? `${full} ${remedy}` : full),
    defaultConfiguration: severity === 'ignore' ? { enabled: false } : { level: severity },
  };
}

function locationOf({ outcome: { heading }, file, path, url, line, column }: Diagnostic): JsonObject {
  // GitHub refuses a log in which a result has no file, so a pipe goes by its name.
  const artifactLocation =
    path === undefined
      ? { uri: url ?? encodeURIComponent(file) }
      : { uri: path.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
  const region = line === undefined ? undefined : { startLine: line, startColumn: column, endLine: line };
  return {
    physicalLocation: { artifactLocation, region },
    logicalLocations: heading && [{ fullyQualifiedName: printable(describeObject(heading)), kind: 'resource' }],
  };
}

/** What stays the same while lines move, values change and messages are reworded. */
function essenceOf({ outcome: { heading }, finding, origin, wholeKind }: Diagnostic): string {
  const subject = wholeKind
    ? [wholeKind.groupKind]
    : [origin, heading && groupKindOf(heading), heading?.namespace, heading?.name, formatPath(finding.field)];
  return JSON.stringify([finding.rule, ...subject]);
}

/** GitHub reads only `primaryLocationLineHash`. Its upload action works that out from a file's line, and warns if ours differs. */
function fingerprintsOf({ path, line }: Diagnostic, fingerprint: string): JsonObject {
  return {
    'keelguardFinding/v1': fingerprint,
    primaryLocationLineHash: path === undefined || line === undefined ? fingerprint : undefined,
  };
}

/** `{0}` would be a placeholder, and `[a](b)` a link. Brackets that cannot be a link, as in `ports[0]`, need no escape. */
function messageOf(text: string, maxLength = Number.POSITIVE_INFINITY): JsonObject {
  const plain = printable(text);
  const escaped = (plain.includes('](') ? plain.replace(/[\\[\]]/g, '\\$&') : plain).replace(/[{}]/g, '$&$&');
  // It is the text that is cut, since half an escape would be something else.
  return escaped.length > maxLength
    ? messageOf(
        `${[...text].slice(0, Math.floor(([...text].length * maxLength) / escaped.length) - 4).join('')}...`,
        maxLength,
      )
    : { text: escaped };
}
