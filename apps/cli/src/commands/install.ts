import { serversNoticesAboutNamedPolicies } from '@keelguard/core/config/named-policies';
import { loadConfig } from '@keelguard/core/host/config/load';
import { renderStream } from '@keelguard/core/manifest/stream';
import { parseNamespace } from '@keelguard/core/object/namespace';
import { show } from '@keelguard/core/object/show';
import { parsedAs, UserError } from '@keelguard/core/object/user-error';
import type { InstallOptions, ServerName } from '@keelguard/kube/install';
import { Argument, type Command, Option } from 'commander';
import { type Io, tell } from '../io.js';

const SERVERS: ServerName[] = ['webhook', 'controller'];

interface InstallFlags extends Pick<InstallOptions, 'namespace' | 'failurePolicy' | 'warnOnly'> {
  image?: string;
  config?: string;
  allowGitProtocols?: string;
  crdsOnly?: boolean;
}

const FLAGS_OF_ONE_SERVER: [keyof InstallFlags, string, ServerName][] = [
  ['failurePolicy', '--failure-policy', 'webhook'],
  ['warnOnly', '--warn-only', 'webhook'],
  ['allowGitProtocols', '--allow-git-protocols', 'controller'],
  ['crdsOnly', '--crds-only', 'controller'],
];

export function addInstallCommand(program: Command, io: Io): void {
  program
    .command('install')
    .description('Print the manifests that deploy the servers')
    .addArgument(new Argument('[servers...]', 'default: both').choices(SERVERS))
    .option('--image <reference>', "an image built from Keelguard's Dockerfile", parsedAs('--image', parseImage))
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
    .option('--allow-git-protocols <list>', "for the URLs of the controller's SyncSources, besides https")
    .option('--crds-only', "print only the controller's CRDs")
    .action((servers: ServerName[], flags: InstallFlags) =>
      runInstall(servers.length > 0 ? servers : SERVERS, flags, io),
    );
}

async function runInstall(servers: ServerName[], flags: InstallFlags, io: Io): Promise<void> {
  const { image, crdsOnly } = flags;
  for (const [key, flag, server] of FLAGS_OF_ONE_SERVER)
    if (flags[key] !== undefined && !servers.includes(server)) throw new UserError(`${flag} is for the ${server}`);
  const { manifestsFor, OWN_CRDS, parseProtocols } = await import('@keelguard/kube/install');
  if (crdsOnly) return void io.stdout.write(renderStream(OWN_CRDS));
  if (image === undefined) throw new UserError("give --image, with an image built from Keelguard's Dockerfile");
  const config = await loadConfig({ file: flags.config, cwd: io.cwd });
  for (const notice of [...config.config.notices, ...serversNoticesAboutNamedPolicies(config.config)])
    tell(io, `warning: ${notice}`);
  const allowGitProtocols =
    flags.allowGitProtocols === undefined
      ? undefined
      : parsedAs('--allow-git-protocols', parseProtocols)(flags.allowGitProtocols);
  io.stdout.write(renderStream(manifestsFor(servers, { ...flags, image, config, allowGitProtocols })));
}

function parseImage(text: string): string {
  if (/^[\w[][\w.:/@[\]-]*$/.test(text)) return text;
  throw new UserError(`${show(text)} is not an image, such as NAME:TAG`);
}
