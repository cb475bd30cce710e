// Errors that no caller can catch. A plugin's must not end a server: the same object would end every replica in turn.
import { syncBuiltinESMExports } from 'node:module';
import { pluginBehind, tracePlugins } from '@keelguard/core/host/plugins/tracing';
import { Counter } from 'prom-client';
import type { Service } from './service.js';

/** The same error is logged once in this time, since a timer can fail a thousand times a second. */
const REPEAT_AFTER_MS = 10_000;

export interface StrayErrorHandlers {
  /** `plugin` is its file, with the line if that is known. */
  ofPlugin(error: unknown, plugin: string): void;
  own(error: unknown): void;
}

/** Call it before any plugin is loaded. */
export function catchStrayErrors({ ofPlugin, own }: StrayErrorHandlers): void {
  tracePlugins();
  const handle = (error: unknown): void => {
    const plugin = pluginBehind(error);
    if (plugin === undefined) own(error);
    else ofPlugin(error, plugin);
  };
  process.on('uncaughtException', handle).on('unhandledRejection', handle);
}

class ExitError extends Error {}

/** Makes `process.exit` throw, so that no plugin can end the server, and gives the real one. */
export function reserveExit(): (status: number) => never {
  const exit = process.exit.bind(process);
  process.exit = () => {
    throw new ExitError('a plugin must not call process.exit()');
  };
  syncBuiltinESMExports();
  return exit;
}

export function reportPluginErrors({ log, metrics }: Pick<Service, 'log' | 'metrics'>): StrayErrorHandlers['ofPlugin'] {
  const errors = new Counter({
    name: 'keelguard_plugin_errors_total',
    help: 'Errors of plugins outside any call of a rule, as in a timer or a promise that nobody awaits',
    registers: [metrics],
  });
  const loggedAt = new Map<string, number>();
  return (error, plugin) => {
    errors.inc();
    const what = describeStray(error);
    const [key, now] = [`${plugin} ${what}`, performance.now()];
    if (now - (loggedAt.get(key) ?? Number.NEGATIVE_INFINITY) < REPEAT_AFTER_MS) return;
    loggedAt.set(key, now);
    log.error({ plugin }, `a plugin ${what}, and the server goes on`);
  };
}

/** Names only the error's class: its message, its name and its stack may each quote an object. */
function describeStray(error: unknown): string {
  if (error instanceof ExitError) return 'called process.exit()';
  return `left ${error instanceof Error ? `an unhandled ${error.constructor.name}` : 'a thrown value unhandled'}`;
}
