// Runs the plugins' modules, and takes their rules.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import type { Rule } from '../../object/rule.js';
import { UserError } from '../../object/user-error.js';
import { soundRules } from '../../rules/added.js';
import { withPluginAsRead } from './as-read.js';
import { importModule } from './import-module.js';
import type { PluginFiles } from './modules.js';
import { registerResolution } from './resolution.js';
import { noteRunning, placeInPlugin, VERSION_PARAMETER } from './running.js';
import { asPlugin, traced } from './tracing.js';

const LOAD_LIMIT_MS = 30_000;

/** @throws UserError that names the plugin */
export async function loadPlugins(plugins: readonly PluginFiles[]): Promise<Rule[]> {
  await registerResolution();
  noteRunning(plugins);
  const rules: Rule[] = [];
  for (const modules of plugins) {
    try {
      const [{ file }] = modules;
      const exported = await withPluginAsRead(modules, (location) =>
        asPlugin(file, () => importRules(location, modules)),
      );
      rules.push(...soundRules(exported, rules).map((rule) => traced(rule, file)));
    } catch (error) {
      throw new UserError(`${modules[0].file}: the plugin was not loaded: ${describe(error, modules)}`);
    }
  }
  return rules;
}

async function importRules(location: string, modules: PluginFiles): Promise<Rule[]> {
  const url = pathToFileURL(location);
  const texts = JSON.stringify(modules.map(({ text }) => text));
  url.searchParams.set(VERSION_PARAMETER, createHash('sha256').update(texts).digest('hex').slice(0, 16));
  const exported = await unlessStalled(importModule(url));
  if (Array.isArray(exported.default)) return exported.default;
  throw new UserError('its default export must be an array of rules');
}

/** A module whose top-level await never settles would end the CLI without a word, and keep a server from ever reloading its config. */
async function unlessStalled<Exports>(loading: Promise<Exports>): Promise<Exports> {
  let giveUp = (): void => {};
  const stalled = new Promise<never>((_, reject) => {
    giveUp = () =>
      reject(new UserError(`it awaits something that did not come within ${LOAD_LIMIT_MS / 1000} s, or never can`));
  });
  const timer = setTimeout(giveUp, LOAD_LIMIT_MS).unref();
  process.once('beforeExit', giveUp);
  try {
    return await Promise.race([loading, stalled]);
  } finally {
    clearTimeout(timer);
    process.off('beforeExit', giveUp);
  }
}

function describe(error: unknown, modules: PluginFiles): string {
  if (error instanceof UserError) return error.message;
  const text = String(error).replaceAll(new RegExp(`\\?${VERSION_PARAMETER}=\\w+`, 'g'), '');
  const place = placeInPlugin(error, [modules]) || (error instanceof SyntaxError && placeOfSyntaxError(modules));
  return place ? `${text} (${place})` : text;
}

/** Node gives the line of a syntax error only to a program that dies of it. */
function placeOfSyntaxError(modules: PluginFiles): string | undefined {
  for (const { file, text: input } of modules.filter(({ location }) => /\.m?js$/.test(location))) {
    const { stderr } = spawnSync(process.execPath, ['--check', '--input-type=module'], { input, encoding: 'utf8' });
    const line = /^\[stdin\]:(\d+)/m.exec(stderr ?? '')?.[1];
    if (line) return `${file}:${line}`;
  }
  return undefined;
}
