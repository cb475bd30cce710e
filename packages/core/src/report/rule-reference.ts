// The rules, for a terminal, for a program, and for docs/rules.md.
import { groupKind } from '../object/identity.js';
import { groupBy } from '../object/maps.js';
import type { Rule, RuleInfo } from '../object/rule.js';
import { listed } from '../object/show.js';
import { printable, printableJson } from './terminal.js';

type Listed = RuleInfo & Partial<Pick<Rule, 'checks'>>;

export function formatRuleList(rules: readonly Listed[]): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  return rules
    .map(
      ({ id, severity, description }) =>
        `${id.padEnd(width)}  ${severity.padEnd('warning'.length)}  ${printable(description)}\n`,
    )
    .join('');
}

export function formatRuleDetails(rules: readonly Listed[]): string {
  return rules
    .map((rule) => {
      const kinds = kindNamesOf(rule);
      const facts = [
        `Default: ${rule.severity}`,
        ...(kinds.length > 0 ? [`Kinds:   ${listed(kinds)}`] : []),
        ...(rule.remedy ? [`Remedy:  ${rule.remedy}`] : []),
      ];
      return `${rule.id}\n  ${printable(rule.description)}\n\n${facts.map((fact) => `  ${fact}\n`).join('')}`;
    })
    .join('\n');
}

export function formatRulesJson(rules: readonly Listed[]): string {
  return printableJson({
    rules: rules.map(({ id, severity, description, remedy }) => ({ id, severity, description, remedy })),
  });
}

export function formatRulesMarkdown(rules: readonly Listed[]): string {
  const sections = [...groupBy(rules, ({ id }) => id.replace(/\/.*/, ''))].map(([family, members]) => {
    const rows = members.map(
      ({ id, severity, description, remedy }) =>
        `| \`${id}\` | ${severity} | ${toCell(description)} | ${toCell(remedy)} |\n`,
    );
    return `## ${family}\n\n| Rule | Default | Fault | Remedy |\n|---|---|---|---|\n${rows.join('')}`;
  });
  const introduction =
    '# Rules\n\nEvery finding names one of these rules. [The config](configuration.md#rules) can change its severity, and\n`keelguard rules kubernetes/selector` explains one in a terminal. `npm run generate:docs` writes this page from the rules themselves.\n';
  return [introduction, ...sections].join('\n');
}

/** Empty for a rule that is not tied to kinds. */
function kindNamesOf({ checks = [] }: Listed): string[] {
  return checks.filter(({ kind }) => kind !== '*').map(groupKind);
}

function toCell(text: string): string {
  return text.replace(/[|*<]/g, '\\$&');
}
