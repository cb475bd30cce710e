import { parsedAs, show, UserError } from '@keelguard/core';
import { parseProtocols, withDefaultProtocol } from '@keelguard/kube/controller';
import { durationOption, type ServerFlags } from '@keelguard/kube/servers';
import { type Command, Option } from 'commander';

const DEFAULT_SIZE_LIMIT = '100Mi';

export interface ControllerFlags extends ServerFlags {
  allowGitProtocols: string[];
  /** In milliseconds. */
  gitTimeLimit: number;
  /** In bytes. */
  gitSizeLimit: number;
}

export function addControllerOptions(command: Command): void {
  command
    .addOption(
      new Option('--allow-git-protocols <list>', 'for the URLs of SyncSources, besides https: any of http,git,file')
        .argParser(parsedAs('--allow-git-protocols', parseProtocols))
        .default(withDefaultProtocol(), 'https'),
    )
    .addOption(durationOption('--git-time-limit', 'of one fetch', { byDefault: '1m', from: '1s', to: '1h' }))
    .addOption(
      new Option('--git-size-limit <size>', "of what one fetch brings, and of the commit's files")
        .argParser(parsedAs('--git-size-limit', parseSize))
        .default(parseSize(DEFAULT_SIZE_LIMIT), DEFAULT_SIZE_LIMIT),
    );
}

function parseSize(text: string): number {
  const [, count, unit] = /^([1-9]\d{0,5})([MG])i$/.exec(text) ?? [];
  if (!count) throw new UserError(`${show(text)} is not a size such as 100Mi or 1Gi`);
  return Number(count) * 2 ** (unit === 'M' ? 20 : 30);
}
