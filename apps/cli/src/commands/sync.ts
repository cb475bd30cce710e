import { loadConfig } from '@keelguard/core/host/config/load';
import { Downloads } from '@keelguard/core/host/download/downloads';
import { findFiles } from '@keelguard/core/host/find-files';
import { InputLayout } from '@keelguard/core/host/render/layout';
import { Renderer, type RenderOptions } from '@keelguard/core/host/render/renderer';
import { show } from '@keelguard/core/object/show';
import { parsedAs, UserError } from '@keelguard/core/object/user-error';
import { reachesSeverity } from '@keelguard/core/report/summary';
import { formatText } from '@keelguard/core/report/text';
import type { SyncFilesOptions, SyncInput } from '@keelguard/kube';
import { type Command, Option } from 'commander';
import { addClusterOptions, type ClusterFlags } from '../cluster-flags.js';
import { GracefulStop } from '../graceful-stop.js';
import { EXIT_FINE, EXIT_NO, type Io, painterFor, tell } from '../io.js';
import { ProgressLine } from '../progress-line.js';
import { addRenderOptions, type RenderFlags } from '../render-flags.js';
import { compileSparingly } from '../v8-flags.js';
import { type VarFlag, varOption } from '../var-flag.js';

interface SyncFlags
  extends ClusterFlags,
    RenderFlags,
    VarFlag,
    Omit<SyncFilesOptions, 'keep' | 'signal' | 'onProgress' | 'onWarning'> {
  config?: string;
  output: 'text' | 'json';
}

export function addSyncCommand(program: Command, io: Io): void {
  const command = program
    .command('sync')
    .description('Check and apply manifests, and delete what their source no longer declares')
    .argument('<paths...>', 'files, folders, or - for stdin')
    .requiredOption('--source <name>', 'the name under which the objects are owned')
    .option('--dry-run', 'print the plan, and write nothing')
    .option('--allow-empty', 'let a run delete every member, as an input with no objects does')
    .option(
      '--max-deletions <count>',
      'default: 5, or half of the members if that is more',
      parsedAs('--max-deletions', parseCount),
    )
    .option('--delete-stateful', 'also delete Namespaces, CRDs, PersistentVolumes and their claims')
    .option('--adopt', "take over objects that exist and are another source's or nobody's")
    .option('--force-conflicts', 'take over fields that another manager has set')
    .option('--app <name>', 'also set this instance mark, as "keelguard label" does')
    .option('--config <file>', 'default: keelguard.yaml in the working folder, if there');
  addRenderOptions(command).addOption(varOption());
  addClusterOptions(command, "for the source's record, and for objects that name none")
    .addOption(
      new Option('-o, --output <format>', 'the format of the result').choices(['text', 'json']).default('text'),
    )
    .action((paths: string[], flags: SyncFlags) => runSync(paths, flags, io));
}

async function runSync(paths: string[], flags: SyncFlags, io: Io): Promise<void> {
  const { kubeconfig, context, config, output, values, release, allowRemote, cache, var: vars, ...options } = flags;
  const progress = new ProgressLine(io);
  const rendering = { values, release: release ?? flags.source, onRender: progress.rendering };
  const downloads = new Downloads({
    cwd: io.cwd,
    env: io.env,
    allowRemote,
    cache,
    refusesStale: true,
    onDownload: progress.downloading,
  });
  const input = await findSyncInput(paths, { config, var: vars }, rendering, downloads, io);
  // The commands that need no cluster do not pay for loading a client.
  const { formatSyncJson, formatSyncText, syncFiles, withClient } = await import('@keelguard/kube');
  if (io.program) compileSparingly();
  const onWarning = progress.warn;
  const stop = new GracefulStop();
  const onProgress: SyncFilesOptions['onProgress'] = ({ phase, done, total }) =>
    progress.show(`${phase} ${done} of ${total}`);
  const settings = { ...options, signal: stop.signal, onWarning, onProgress };
  progress.show('planning');
  const connection = { kubeconfig, context, env: io.env, cwd: io.cwd, onWarning, onPluginStart: progress.clear };
  const synced = await withClient(connection, (client) =>
    // Until it writes there is no Lease to free, and Ctrl-C can end the program at once.
    syncFiles(client, { ...input, now: io.now() }, settings, stop.arm),
  ).finally(() => {
    stop.disarm();
    progress.clear();
  });

  const { result, check } = synced;
  if (check && reachesSeverity(check, 'warning')) io.stderr.write(formatText(check, painterFor(io, io.stderr)));
  for (const notice of [...downloads.notices, ...downloads.reminders]) progress.warn(notice);
  for (const problem of result.problems) tell(io, problem);
  io.stdout.write(output === 'json' ? formatSyncJson(synced) : formatSyncText(result, painterFor(io)));
  io.setExitStatus(result.status === 'synced' ? EXIT_FINE : EXIT_NO);
}

/** Reads the disk now. What it finds is rendered once the cluster is known. */
async function findSyncInput(
  paths: readonly string[],
  flags: Pick<SyncFlags, 'config' | 'var'>,
  rendering: RenderOptions,
  downloads: Downloads,
  { cwd, env, stdin }: Io,
): Promise<Omit<SyncInput, 'now'>> {
  const { config, folder } = await loadConfig({ file: flags.config, cwd, vars: flags.var });
  const options = { cwd, root: folder, ignorePaths: config.ignorePaths };
  const found = await findFiles(paths, { ...options, stdin, readsIgnored: true, inCharts: 'rest' });
  const layout = new InputLayout(found, options);
  const hiddenRoots = new InputLayout(found.hiddenFolders, options).roots;
  if (rendering.values?.length && ![...layout.roots, ...hiddenRoots].some(({ kind }) => kind === 'chart'))
    throw new UserError('--values is for a Helm chart, and the paths hold none');
  const renderer = new Renderer(rendering, { cwd, env, root: folder, mirrors: config.mirrors, downloads });
  return { ...found, config, renderable: { layout, hiddenRoots, renderer, ignorePaths: config.ignorePaths } };
}

function parseCount(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new UserError(`${show(text)} is not a whole number, 0 or more`);
}
