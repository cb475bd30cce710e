import {
  formatRuleDetails,
  formatRuleList,
  formatRulesJson,
  formatRulesMarkdown,
  matchesWildcard,
  RULES,
  show,
  suggestRule,
  UserError,
} from '@keelguard/core';
import { type Command, Option } from 'commander';
import type { Io } from '../io.js';

export function addRulesCommand(program: Command, io: Io): void {
  program
    .command('rules')
    .description('List the rules, or explain one')
    .argument('[id]', 'a rule, or a family such as "fleet/*"')
    .addOption(
      new Option('-o, --output <format>', 'the format of the list')
        .choices(['text', 'json', 'markdown'])
        .default('text'),
    )
    .action((id: string | undefined, { output }: { output: 'text' | 'json' | 'markdown' }) => {
      const rules = RULES.filter((rule) => matchesWildcard(id ?? '*', rule.id) || rule.id.startsWith(`${id}/`));
      if (id !== undefined && rules.length === 0) throw new UserError(`unknown rule ${show(id)}; ${suggestRule(id)}`);
      const formats = {
        text: id === undefined ? formatRuleList : formatRuleDetails,
        json: formatRulesJson,
        markdown: formatRulesMarkdown,
      };
      io.stdout.write(formats[output](rules));
    });
}
