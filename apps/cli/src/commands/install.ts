import { parsedAs, parseNamespace, renderStream, show, UserError } from '@keelguard/core';
import { readConfig } from '@keelguard/core/host';
import type { InstallOptions } from '@keelguard/kube/install';
import { Argument, type Command, Option } from 'commander';
import type { Io } from '../io.js';

interface InstallFlags extends Omit<InstallOptions, 'config'> {
  config?: string;
}

export function addInstallCommand(program: Command, io: Io): void {
  program
    .command('install')
    .description('Print the manifests that deploy a server')
    .addArgument(new Argument('[servers...]', 'default: all').choices(['webhook']))
    .requiredOption(
      '--image <reference>',
      "an image built from Keelguard's Dockerfile",
      parsedAs('--image', parseImage),
    )
    .option(
      '-n, --namespace <namespace>',
      'one that holds nothing else',
      parsedAs('--namespace', parseNamespace),
      'keelguard-system',
    )
    .option('--config <file>', 'default: keelguard.yaml in the working folder, if there')
    .addOption(
      new Option(
        '--failure-policy <policy>',
        'what becomes of a write while the webhook is down; default: Fail',
      ).choices(['Fail', 'Ignore']),
    )
    .option('--warn-only', 'let the webhook refuse nothing, for a first roll-out')
    .action(async (_: string[], flags: InstallFlags) => {
      const config = readConfig({ file: flags.config, cwd: io.cwd });
      const { webhookManifests } = await import('@keelguard/kube/install');
      io.stdout.write(renderStream(webhookManifests({ ...flags, config })));
    });
}

function parseImage(text: string): string {
  if (/^[\w[][\w.:/@[\]-]*$/.test(text)) return text;
  throw new UserError(`${show(text)} is not an image, such as NAME:TAG`);
}
