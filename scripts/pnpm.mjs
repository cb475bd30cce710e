// Runs the pnpm pinned in package.json with nothing but Node and npm on the machine.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));

// An outer `npm install -g` or `npx` exports its own flags; they must not reach the inner npx.
// `npm start -s` exports a log level that would hide why an install failed.
const inherited = /^npm_config_(global|location|prefix|global_prefix|local_prefix|package|call|dry_run|loglevel)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !inherited.test(key)));
env.TURBO_TELEMETRY_DISABLED = '1';

const { status } = spawnSync('npx', ['--yes', packageManager, ...process.argv.slice(2)], {
  cwd: root,
  env,
  stdio: 'inherit',
});
process.exit(status ?? 1);
