import { addedRuleInfos } from '@keelguard/core/config/config';
import { loadConfig } from '@keelguard/core/host/config/load';
import {
  formatRuleDetails,
  formatRuleList,
  formatRulesJson,
  formatRulesMarkdown,
} from '@keelguard/core/report/rule-reference';
import { findRules, RULES } from '@keelguard/core/rules/index';
import { type Command, Option } from 'commander';
import type { Io } from '../io.js';

interface RulesFlags {
  config?: string;
  output: 'text' | 'json' | 'markdown';
}

export function addRulesCommand(program: Command, io: Io): void {
  program
    .command('rules')
    .description('List the rules, or explain one')
    .argument('[id]', 'a rule, or a family such as "fleet/*"')
    .option('--config <file>', 'for its policies and plugins; default: keelguard.yaml in the working folder, if there')
    .addOption(
      new Option('-o, --output <format>', 'the format of the list')
        .choices(['text', 'json', 'markdown'])
        .default('text'),
    )
    .action(async (id: string | undefined, { output, config: file }: RulesFlags) => {
      const { config } = await loadConfig({ file, cwd: io.cwd, expectsPolicies: true });
      const all = [...RULES, ...addedRuleInfos(config)];
      const rules = id === undefined ? all : findRules(id, all);
      const formats = {
        text: id === undefined ? formatRuleList : formatRuleDetails,
        json: formatRulesJson,
        markdown: formatRulesMarkdown,
      };
      io.stdout.write(formats[output](rules));
    });
}
