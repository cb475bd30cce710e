import { loadConfig } from '@keelguard/core/host/config/load';
import { findFiles } from '@keelguard/core/host/find-files';
import { STDIN_PATH } from '@keelguard/core/host/paths';
import { clearLeftovers } from '@keelguard/core/host/temporary-files';
import { writeFiles } from '@keelguard/core/host/write-files';
import { DEFAULT_KEY, DEFAULT_METHOD, METHODS, type Method } from '@keelguard/core/labels/instance/mark';
import { type Planner, plannerFor } from '@keelguard/core/labels/instance/planner';
import { parseSelector, type Selector } from '@keelguard/core/labels/selector';
import { parseNamespace } from '@keelguard/core/object/namespace';
import { parsedAs, UserError } from '@keelguard/core/object/user-error';
import { printable } from '@keelguard/core/report/terminal';
import { labelFiles } from '@keelguard/core/workflows/label';
import { type Command, Option } from 'commander';
import { EXIT_FINE, EXIT_NO, type Io, tell } from '../io.js';

interface LabelFlags {
  app?: string;
  method: Method;
  key: string;
  namespace?: string;
  installationId?: string;
  remove?: boolean;
  selector?: Selector;
  config?: string;
  write?: boolean;
  output: 'yaml' | 'json';
}

export function addLabelCommand(program: Command, io: Io): void {
  const method = new Option('--method <method>', 'where the mark goes').choices(METHODS).default(DEFAULT_METHOD);
  const output = new Option('-o, --output <format>', 'a YAML stream, or a v1 List in JSON').choices(['yaml', 'json']);
  program
    .command('label')
    .description("Set or remove an application's instance mark, as Argo CD does")
    .argument('[paths...]', 'files, folders, or - for stdin (the default)')
    .option('--app <name>', "the application's name")
    .addOption(method)
    .option('--key <key>', "the label's key", DEFAULT_KEY)
    .option(
      '-n, --namespace <namespace>',
      'for the tracking id of objects that name none',
      parsedAs('--namespace', parseNamespace),
    )
    .option('--installation-id <id>', 'tells apart the installations of Argo CD that share a cluster')
    .option('--remove', 'remove the mark, whichever application it names')
    .option(
      '-l, --selector <selector>',
      'change only objects with these labels; the others pass through',
      parsedAs('--selector', parseSelector),
    )
    .option('--config <file>', 'for its ignorePaths; default: keelguard.yaml in the working folder, if there')
    .option('--write', 'edit the files in place, and list those that changed')
    .addOption(output.default('yaml').conflicts('write'))
    .action((given: string[], flags: LabelFlags) => runLabel(given, flags, io));
}

async function runLabel(given: string[], flags: LabelFlags, io: Io): Promise<void> {
  const { selector, write, output } = flags;
  const plan = plannerOf(flags);
  const paths = given.length > 0 ? given : [STDIN_PATH];
  if (write && paths.includes(STDIN_PATH))
    throw new UserError('--write edits files, and not standard input; name the files or folders');
  if (given.length === 0 && io.stdin.isTTY)
    throw new UserError('name the files or folders to label, or pipe manifests in');

  const { cwd, stdin } = io;
  const { config, folder } = await loadConfig({ file: flags.config, cwd });
  const found = await findFiles(paths, { cwd, root: folder, ignorePaths: config.ignorePaths, stdin });
  const result = labelFiles({ ...found, paths, plan, selector, output: write ? 'files' : output });
  for (const warning of result.warnings) tell(io, `warning: ${warning}`);
  for (const error of result.errors) tell(io, error);
  if (write && result.errors.length > 0) tell(io, 'no file was changed');
  if (write) {
    clearLeftovers(
      found.files.map(({ source }) => source.file),
      cwd,
    );
    await writeFiles(result.rewrites, cwd);
  }
  io.stdout.write(write ? result.rewrites.map(({ source }) => `${printable(source.file)}\n`).join('') : result.text);
  io.setExitStatus(result.errors.length > 0 ? EXIT_NO : EXIT_FINE);
}

function plannerOf({ app, method, key, namespace, installationId, remove }: LabelFlags): Planner {
  if (remove) return plannerFor({ remove: { method, key } });
  if (app === undefined) throw new UserError('name the application with --app, or take its mark off with --remove');
  return plannerFor({ set: { app, method, key, namespace, installationId } });
}
