import { parseKindName } from '@keelguard/core/config/kind-name';
import { Downloads } from '@keelguard/core/host/download/downloads';
import { STDIN_PATH } from '@keelguard/core/host/paths';
import { pluginsSettled } from '@keelguard/core/host/plugins/running';
import { parseSelector, type Selector } from '@keelguard/core/labels/selector';
import type { KindMatch, Severity } from '@keelguard/core/object/rule';
import { listed } from '@keelguard/core/object/show';
import { parsedAs, UserError } from '@keelguard/core/object/user-error';
import { assertFoundDocuments, noticesOf } from '@keelguard/core/report/notices';
import type { CheckResult } from '@keelguard/core/report/result';
import { reachesSeverity } from '@keelguard/core/report/summary';
import { checkInputs } from '@keelguard/core/workflows/check/check-files';
import type { LoadedCheck } from '@keelguard/kube';
import { type Command, Option } from 'commander';
import { type AgainstClusterFlags, addAgainstClusterOptions, againstCluster } from '../against-cluster.js';
import type { AddedCatalogues } from '../check-catalogues.js';
import { gatherInput } from '../check-input.js';
import { repeatable } from '../flags.js';
import { EXIT_FINE, EXIT_NO, type Io, tell } from '../io.js';
import { addJudgingOptions, type JudgingFlags } from '../judging-flags.js';
import { ProgressLine } from '../progress-line.js';
import { addRenderOptions, type RenderFlags } from '../render-flags.js';
import { type OutputFlag, outputOption, writeReport } from '../report-output.js';
import { parseThreadCount } from '../threads/count.js';
import { type VarFlag, varOption } from '../var-flag.js';

interface CheckFlags extends JudgingFlags, AgainstClusterFlags, RenderFlags, VarFlag, OutputFlag {
  base?: string;
  newOnly?: boolean;
  selector?: Selector;
  skip?: KindMatch[];
  failOn: Severity;
  threads?: number;
}

export function addCheckCommand(program: Command, io: Io): void {
  const command = program
    .command('check')
    .description('Check manifests before they reach a cluster')
    .argument('[paths...]', 'files, folders, or - for stdin (the default)');
  addJudgingOptions(command)
    .option('--base <ref>', 'take old versions from the same paths at this git revision')
    .option('--new-only', 'fail only for findings that --base did not have')
    .option(
      '-l, --selector <selector>',
      'only objects with these labels, such as "app=web,tier!=db"',
      parsedAs('--selector', parseSelector),
    )
    .option(
      '--skip <kinds>',
      'kinds not to check, such as Secret,Certificate.cert-manager.io',
      repeatable(parsedAs('--skip', parseKindList)),
    );
  addRenderOptions(addAgainstClusterOptions(command))
    .addOption(varOption())
    .addOption(
      new Option('--fail-on <severity>', 'the least severity that exits 1')
        .choices(['error', 'warning'])
        .default('error'),
    )
    .option(
      '--threads <count>',
      'the most that share a check; default: by the cores and the input',
      parsedAs('--threads', parseThreadCount),
    )
    .addOption(outputOption())
    .action((given: string[], flags: CheckFlags) => runCheck(given, flags, io));
}

async function runCheck(given: string[], flags: CheckFlags, io: Io): Promise<void> {
  if (given.length === 0 && io.stdin.isTTY)
    throw new UserError('name the files or folders to check, as in "keelguard check .", or pipe manifests in');
  const paths = given.length > 0 ? given : [STDIN_PATH];
  const { crds = [], existing = [], base, newOnly, config, selector, skip, values, release, allowRemote } = flags;
  if (newOnly && base === undefined) throw new UserError('--new-only needs --base, the revision to compare with');
  const progress = new ProgressLine(io);
  const downloads = new Downloads({
    cwd: io.cwd,
    env: io.env,
    allowRemote,
    cache: flags.cache,
    onDownload: progress.downloading,
  });
  let added: AddedCatalogues | undefined;
  const loaded = await againstCluster(flags, io, async (namespace, targetsFor) => {
    const rendering = { values, release, onRender: progress.rendering };
    const threads = io.program ? { program: io.program, count: flags.threads } : undefined;
    const loading = { config, vars: flags.var, expectsPolicies: flags.cluster, namespace, targetsFor };
    const schemas = { schemaLocations: flags.schemaLocation, kubernetesVersions: flags.writtenVersions };
    const input = await gatherInput(
      { paths, crds, existing, base, rendering, downloads, allowRemote, threads, ...loading, ...schemas },
      io,
    ).finally(progress.clear);
    added = input.added;
    return { ...input, namespace, selector, skip, newOnly, now: io.now() };
  });
  if (allowRemote) await added?.load().fetchFor(loaded.inputs, loaded.settings).finally(progress.clear);
  const result = checkWithProgress(loaded, progress);
  const { gaps, admissionGap } = loaded;
  await pluginsSettled();
  const ofSchemas = added?.loaded?.gapsIn(result);
  result.notices.push(
    ...gaps,
    ...(admissionGap ? [admissionGap] : []),
    ...downloads.notices,
    ...(ofSchemas?.notices ?? []),
  );
  result.notFetched = downloads.notFetched + (ofSchemas?.notFetched ?? 0);
  assertFoundDocuments(result, listed(paths, 'or'));

  for (const notice of [...noticesOf(result), ...downloads.reminders]) tell(io, `warning: ${notice}`);
  writeReport(result, flags, io);
  const fails = reachesSeverity(result, flags.failOn) || (flags.failOn === 'warning' && gaps.length > 0);
  io.setExitStatus(fails ? EXIT_NO : EXIT_FINE);
}

function checkWithProgress({ inputs, settings }: LoadedCheck, progress: ProgressLine): CheckResult {
  try {
    return checkInputs(inputs, {
      ...settings,
      onProgress: ({ objects, file, files }) =>
        progress.show(`checking file ${file} of ${files}, ${objects} objects so far`),
    });
  } finally {
    progress.clear();
  }
}

function parseKindList(text: string): KindMatch[] {
  return text
    .split(/[,\s]+/)
    .filter(Boolean)
    .map(parseKindName);
}
