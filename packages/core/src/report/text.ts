// A result for people. Errors come last, where a terminal or a CI log leaves the reader.

import type { Excerpt } from '../manifest/excerpt.js';
import { describeFinding } from '../object/finding.js';
import { describeObject, groupKindOf } from '../object/identity.js';
import type { Severity } from '../object/rule.js';
import { counted } from '../object/show.js';
import { unknownKind } from '../rules/kubernetes/decoding.js';
import { deliveryTellerFor } from './delivery.js';
import { FindingLocator, type SourceLocation } from './finding-locator.js';
import type { CheckResult, ObjectResult } from './result.js';
import { type Painter, printable, unpainted, widthOf } from './terminal.js';
import { type CountedFinding, formatGroup, formatLocation, groupWarnings } from './text-groups.js';
import { formatSummary } from './text-summary.js';

export function formatText(result: CheckResult, paint: Painter = unpainted): string {
  const locator = new FindingLocator();
  const tellDelivery = deliveryTellerFor(result.outcomes);
  const remedies = new Map(result.rules.map(({ id, remedy }) => [id, remedy]));
  const blocks: Record<Severity, string[]> = { warning: [], error: [] };
  const itemsByObject = itemsOf(result.outcomes);
  const isWarning = ({ finding }: CountedFinding): boolean => finding.severity === 'warning';
  const groups = groupWarnings(itemsByObject.flat().filter(isWarning), locator);
  const grouped = new Set(groups.map(({ rule }) => rule));
  for (const group of groups) blocks.warning.push(formatGroup(group, remedies.get(group.rule) ?? '', paint));
  for (const items of itemsByObject) {
    const alone = items.filter((item) => !isWarning(item) || !grouped.has(item.finding.rule));
    const placed = alone.map((item) => {
      const location = locator.locationOf(item.outcome, item.finding);
      return { ...item, ...location, delivery: tellDelivery(item.outcome, item.finding, location.file) };
    });
    for (const item of placed.sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0)))
      blocks[item.finding.severity].push(formatItem(item, remedies.get(item.finding.rule) ?? '', locator, paint));
  }
  return `${[...blocks.warning, ...blocks.error, formatSummary(result, paint)].join('\n\n')}\n`;
}

/** The findings of each object, but an unknown kind only at its first object. */
function itemsOf(outcomes: readonly ObjectResult[]): CountedFinding[][] {
  const firstOfKind = new Map<string, CountedFinding>();
  return outcomes.map((outcome) => {
    const items: CountedFinding[] = [];
    for (const finding of outcome.findings) {
      if (finding.isOld) continue;
      const kind = finding.rule === unknownKind.id && outcome.heading ? groupKindOf(outcome.heading) : undefined;
      const first = kind === undefined ? undefined : firstOfKind.get(kind);
      if (first) first.count++;
      else {
        const item = { outcome, finding, count: 1 };
        if (kind !== undefined) firstOfKind.set(kind, item);
        items.push(item);
      }
    }
    return items;
  });
}

function formatItem(
  item: CountedFinding & SourceLocation & { delivery: string },
  remedy: string,
  locator: FindingLocator,
  paint: Painter,
): string {
  const { outcome, finding, count, line, delivery } = item;
  const { heading } = outcome;
  const { rule, severity, message } = finding;
  const style = severity === 'error' ? 'red' : 'yellow';
  const isPerKind = rule === unknownKind.id;
  const subject = heading && (isPerKind ? `${heading.kind} (${counted(count, 'object')})` : describeObject(heading));
  const excerpt = locator.excerptOf(outcome, finding);
  return [
    `${formatLocation(item, paint)} ${paint(style, severity)} ${printable(rule)}${subject ? ` in ${printable(subject)}` : ''}`,
    `  ${printable(isPerKind ? message : describeFinding(finding))}`,
    ...(excerpt && line !== undefined ? formatExcerpt(excerpt, line, paint(style, '^')) : []),
    ...(delivery && !isPerKind ? [`  ${printable(delivery)}`] : []),
    ...(remedy ? [`  ${paint('dim', printable(remedy))}`] : []),
  ].join('\n');
}

function formatExcerpt({ before, after }: Excerpt, line: number, caret: string): string[] {
  const [left = '', right = ''] = [before, after].map((text) => printable(text.replaceAll('\t', ' ')));
  const gutter = String(line).padStart(6);
  return [`${gutter} | ${left}${right}`, `${' '.repeat(gutter.length)} | ${' '.repeat(widthOf(left))}${caret}`];
}
