import {
  assertFoundDocuments,
  type CheckResult,
  checkFiles,
  DEFAULT_KUBERNETES_VERSION,
  formatJson,
  formatText,
  type KindMatch,
  listed,
  noticesOf,
  parsedAs,
  parseKindName,
  parseKubernetesVersion,
  parseNamespace,
  parseSelector,
  reachesSeverity,
  type Selector,
  type Severity,
  UserError,
} from '@keelguard/core';
import { gatherInput, STDIN_PATH } from '@keelguard/core/host';
import { type Command, Option } from 'commander';
import { repeatable } from '../flags.js';
import { EXIT_FINE, EXIT_NO, type Io, tell, wantsColour } from '../io.js';

const FORMATS = { text: formatText, json: formatJson } satisfies Record<
  string,
  (result: CheckResult, options: { colour: boolean }) => string
>;

interface CheckFlags {
  crds?: string[];
  existing?: string[];
  config?: string;
  kubernetesVersion?: string;
  namespace?: string;
  selector?: Selector;
  skip?: KindMatch[];
  failOn: Severity;
  output: keyof typeof FORMATS;
}

export function addCheckCommand(program: Command, io: Io): void {
  const paths = repeatable((path) => [path]);
  program
    .command('check')
    .description('Check manifests before they reach a cluster')
    .argument('[paths...]', 'files, folders, or - for stdin (the default)')
    .option('--crds <path>', 'CRDs to validate against (repeatable); CRDs in the input count too', paths)
    .option('--existing <path>', 'objects already in the cluster (repeatable); they are not checked', paths)
    .option('--config <file>', 'default: keelguard.yaml in the working folder, if there')
    .option(
      '--kubernetes-version <version>',
      `default: the config's, else ${DEFAULT_KUBERNETES_VERSION}`,
      parsedAs('--kubernetes-version', parseKubernetesVersion),
    )
    .option('-n, --namespace <namespace>', 'for objects that name none', parsedAs('--namespace', parseNamespace))
    .option(
      '-l, --selector <selector>',
      'only objects with these labels, such as "app=web,tier!=db"',
      parsedAs('--selector', parseSelector),
    )
    .option(
      '--skip <kinds>',
      'kinds not to check, such as Secret,Certificate.cert-manager.io',
      repeatable(parsedAs('--skip', parseKindList)),
    )
    .addOption(
      new Option('--fail-on <severity>', 'the least severity that exits 1')
        .choices(['error', 'warning'])
        .default('error'),
    )
    .addOption(
      new Option('-o, --output <format>', 'the format of the report').choices(Object.keys(FORMATS)).default('text'),
    )
    .action((given: string[], flags: CheckFlags) => runCheck(given, flags, io));
}

async function runCheck(given: string[], flags: CheckFlags, io: Io): Promise<void> {
  if (given.length === 0 && io.stdin.isTTY)
    throw new UserError('name the files or folders to check, as in "keelguard check .", or pipe manifests in');
  const paths = given.length > 0 ? given : [STDIN_PATH];
  const { crds = [], existing = [], config, kubernetesVersion, namespace, selector, skip } = flags;
  const input = await gatherInput({ paths, crds, existing, config }, io);
  const result = checkFiles({ ...input, kubernetesVersion, namespace, selector, skip, now: io.now() });
  assertFoundDocuments(result, listed(paths, 'or'));

  for (const notice of noticesOf(result)) tell(io, `warning: ${notice}`);
  io.stdout.write(FORMATS[flags.output](result, { colour: wantsColour(io) }));
  io.setExitStatus(reachesSeverity(result, flags.failOn) ? EXIT_NO : EXIT_FINE);
}

function parseKindList(text: string): KindMatch[] {
  return text
    .split(/[,\s]+/)
    .filter(Boolean)
    .map(parseKindName);
}
