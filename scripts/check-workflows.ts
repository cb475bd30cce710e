// Lints the GitHub workflows with actionlint, which it installs from conda-forge on first use.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { findTool } from '../packages/testkit/src/programs.js';
import { root } from './steps.mjs';

const actionlint = join(await findTool('actionlint'), 'actionlint');
process.exitCode = spawnSync(actionlint, ['-no-color'], { cwd: root, stdio: 'inherit' }).status ?? 1;
