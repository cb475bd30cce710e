import { parsedAs } from '@keelguard/core/object/user-error';
import { durationOption, sizeOption } from '@keelguard/kube/service/flags';
import type { ServerFlags } from '@keelguard/kube/service/server-program';
import { parseProtocols, withDefaultProtocol } from '@keelguard/kube/sources/remote';
import { type Command, Option } from 'commander';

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
      sizeOption('--git-size-limit', "of what one fetch brings, and of the commit's files", { byDefault: '100Mi' }),
    );
}
