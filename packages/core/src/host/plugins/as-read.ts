// Node imports from the disk, but a server's last good config can outlive its files.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { orNothing } from '../../object/attempt.js';
import { UserError } from '../../object/user-error.js';
import type { PluginFiles, PluginModule } from './modules.js';
import { packPlugins } from './pack.js';

/** Gives `use` the location of the plugin as it was read: its own, or that of a copy. */
export async function withPluginAsRead<Result>(
  modules: PluginFiles,
  use: (location: string) => Promise<Result>,
): Promise<Result> {
  if (modules.every(isUnchanged)) return use(modules[0].location);
  const packed = new Map<string, string>();
  const entry = orNothing(() => packPlugins([modules], packed)[0]);
  if (entry === undefined) throw new UserError('its files have changed since the config was loaded');
  const folder = mkdtempSync(join(tmpdir(), 'keelguard-plugin-'));
  try {
    for (const [name, text] of packed) writeFileSync(join(folder, name), text);
    return await use(join(folder, entry));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function isUnchanged({ location, text }: PluginModule): boolean {
  return orNothing(() => readFileSync(location, 'utf8')) === text;
}
