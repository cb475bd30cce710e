// A plugin shares the process, so it can also fail outside any call of ours: in a timer, or a promise that nobody awaits.
import { pathToFileURL } from 'node:url';
import type { PluginFiles } from './modules.js';

/** Node keeps a module by its URL, so a changed plugin gets a new query, which its relative imports inherit. */
export const VERSION_PARAMETER = 'keelguard-plugin';
const SETTLING_LIMIT_MS = 1000;

let running: readonly PluginFiles[] = [];
let settling: Promise<void> | undefined;

export function noteRunning(plugins: readonly PluginFiles[]): void {
  running = plugins;
  settling = undefined;
}

export function runningPlugins(): string[] {
  return running.map(([{ file }]) => file);
}

/** The file and line of the innermost frame of its stack that is a plugin's. */
export function placeInPlugin(error: unknown, plugins = running): string | undefined {
  const stack = (error instanceof Error && error.stack) || '';
  const [, url, line] = new RegExp(`(file:[^\\s?]+)\\?${VERSION_PARAMETER}=\\w+:(\\d+)`).exec(stack) ?? [];
  const module = plugins.flat().find(({ location }) => pathToFileURL(location).href === url);
  return module && `${module.file}:${line}`;
}

/** Lets what the plugins have started end, so that its failure comes before a verdict. Only the first call waits. */
export async function pluginsSettled(): Promise<void> {
  if (running.length === 0) return;
  settling ??= new Promise((resolve) => {
    const settle = (): void => {
      clearTimeout(timer);
      process.off('beforeExit', settle);
      resolve();
    };
    const timer = setTimeout(settle, SETTLING_LIMIT_MS).unref();
    process.on('beforeExit', settle);
    // If this is called from that event, only another turn of the loop brings it again.
    setImmediate(() => {});
  });
  await settling;
}
