import { parseSelector, type Selector } from '@keelguard/core/labels/selector';
import { parseInvalidation } from '@keelguard/core/labels/watch';
import { parseDuration } from '@keelguard/core/object/duration';
import { parsedAs, UserError } from '@keelguard/core/object/user-error';
import { type Command, Option } from 'commander';
import { addClusterOptions, type ClusterFlags } from '../cluster-flags.js';
import { EXIT_FINE, EXIT_NO, type Io, painterFor } from '../io.js';
import { ProgressLine } from '../progress-line.js';

/** kubectl takes and prints a name with this prefix. */
const KIND_PREFIX = /^deploy(?:ments?)?(?:\.apps)?\//i;

interface CanaryFlags extends ClusterFlags {
  /** In milliseconds. */
  for: number;
  podInvalidation?: Selector;
  deploymentInvalidation?: Selector;
  output: 'text' | 'json';
}

export function addCanaryCommand(program: Command, io: Io): void {
  const command = program
    .command('canary')
    .description('Watch a canary Deployment, and fail as soon as it or one of its pods gets the invalidation labels')
    .argument('<deployment>', 'its name')
    .requiredOption('--for <duration>', 'how long it must be good, such as 10m', parsedAs('--for', parseDuration))
    .addOption(selectorOption('--pod-invalidation', 'the labels that fail it on one of its pods'))
    .addOption(selectorOption('--deployment-invalidation', 'the labels that fail it on the Deployment itself'));
  addClusterOptions(command, 'of the Deployment')
    .addOption(
      new Option('-o, --output <format>', 'the format of the verdict').choices(['text', 'json']).default('text'),
    )
    .action((deployment: string, flags: CanaryFlags) => runCanary(deployment.replace(KIND_PREFIX, ''), flags, io));
}

function selectorOption(flag: string, description: string): Option {
  const parse = parsedAs(flag, (text: string) => parseInvalidation(text));
  return new Option(`${flag} <selector>`, description).argParser((text, earlier) => {
    // The last would win, and the labels of the first would fail nothing.
    if (earlier) throw new UserError(`${flag} is given twice, but takes one selector`);
    return parse(text);
  });
}

async function runCanary(deployment: string, flags: CanaryFlags, io: Io): Promise<void> {
  const { kubeconfig, context, namespace, podInvalidation, deploymentInvalidation } = flags;
  if (!podInvalidation && !deploymentInvalidation)
    throw new UserError(
      'give --pod-invalidation, --deployment-invalidation or both; with neither, no label could fail the canary',
    );
  const nothing = parseSelector(null);
  const { formatGateJson, formatGateText, gateCanary, withClient } = await import('@keelguard/kube');
  const progress = new ProgressLine(io);
  const connection = {
    kubeconfig,
    context,
    env: io.env,
    cwd: io.cwd,
    onWarning: progress.warn,
    onPluginStart: progress.clear,
  };
  // The gate sits out an outage, and has a limit of its own.
  const result = await withClient({ ...connection, silenceLimitMs: Infinity }, (client) =>
    gateCanary(client, {
      deployment,
      namespace,
      selectors: { pods: podInvalidation ?? nothing, deployment: deploymentInvalidation ?? nothing },
      periodMs: flags.for,
      onWarning: progress.warn,
      onProgress: (remainingMs) => progress.show(`watching ${deployment} for ${Math.ceil(remainingMs / 1000)} s more`),
    }),
  ).finally(() => progress.clear());

  io.stdout.write(flags.output === 'json' ? formatGateJson(result) : formatGateText(result, painterFor(io)));
  io.setExitStatus(result.phase === 'Succeeded' ? EXIT_FINE : EXIT_NO);
}
