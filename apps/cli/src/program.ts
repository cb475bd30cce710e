import { UserError } from '@keelguard/core/object/user-error';
import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { addCanaryCommand } from './commands/canary.js';
import { addCheckCommand } from './commands/check.js';
import { addInstallCommand } from './commands/install.js';
import { addLabelCommand } from './commands/label.js';
import { addRulesCommand } from './commands/rules.js';
import { addSyncCommand } from './commands/sync.js';
import { addTestCommand } from './commands/test.js';
import { describeBug, EXIT_CANNOT, EXIT_FINE, type Io, tell } from './io.js';

/** Never throws. Whatever keeps a command from its job exits 2, so that 1 always means that the answer is no. */
export async function run(args: readonly string[], io: Io): Promise<void> {
  try {
    await buildProgram(args, io).parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof UserError) tell(io, error.message);
    else if (!(error instanceof CommanderError)) tell(io, describeBug(error));
    io.setExitStatus(error instanceof CommanderError && error.exitCode === 0 ? EXIT_FINE : EXIT_CANNOT);
  }
}

function buildProgram(args: readonly string[], io: Io): Command {
  const program = new Command('keelguard')
    .description('One set of rules for Kubernetes objects')
    .version(manifest.version)
    .addHelpText('afterAll', '\nExit status: 0 fine, 1 the answer is no, 2 could not do the job.')
    .exitOverride()
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(text),
      outputError: (text) => tell(io, text.replace(/^error: /, '').replace(/\n(?=\(Did you mean)/, ' ')),
    });
  addCheckCommand(program, io);
  // A small check is over so soon that defining the others would count.
  if (args[0] === 'check') return program;
  for (const add of [
    addTestCommand,
    addLabelCommand,
    addSyncCommand,
    addCanaryCommand,
    addInstallCommand,
    addRulesCommand,
  ])
    add(program, io);
  return program;
}
