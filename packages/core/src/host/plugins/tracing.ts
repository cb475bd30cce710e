// Tells whose a stray error is. Its stack cannot: that of a failed fetch or read has no frame of the code that began it.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { Rule } from '../../object/rule.js';
import { placeInPlugin, runningPlugins } from './running.js';

let origin: AsyncLocalStorage<string> | undefined;

/** Traces the plugins that are loaded from now on. That costs nothing until there is one. */
export function tracePlugins(): void {
  if (origin) return;
  const storage = new AsyncLocalStorage<string>();
  origin = storage;
  const enqueue = globalThis.queueMicrotask;
  // A microtask's throw has lost its context when it is reported, while a rejection keeps it.
  globalThis.queueMicrotask = (task) =>
    storage.getStore() ? void Promise.resolve().then(() => task()) : enqueue(task);
}

/** The timers and promises that the work starts are known as that plugin's. */
export function asPlugin<Result>(file: string, work: () => Result): Result {
  return origin ? origin.run(file, work) : work();
}

export function traced(rule: Rule, file: string): Rule {
  if (!origin) return rule;
  const { check, claims, across } = rule;
  const within =
    <Args extends unknown[], Result>(code: (...args: Args) => Result) =>
    (...args: Args): Result =>
      asPlugin(file, () => code(...args));
  return {
    ...rule,
    check: check && within(check),
    claims: claims && within(claims),
    across: across && {
      reads: across.reads.map((index) => ({ ...index, entries: within(index.entries) })),
      ask: within(across.ask),
      answer: within(across.answer),
    },
  };
}

/**
 * The plugin's file, with the line if that is known, or undefined for an error of Keelguard's own. Only a handler of
 * `uncaughtException` or `unhandledRejection` can ask, since that runs in the context of the error.
 */
export function pluginBehind(error: unknown): string | undefined {
  // A listener leaves no context, and Keelguard throws only Errors.
  const suspects = error instanceof Error ? [] : runningPlugins();
  return placeInPlugin(error) ?? origin?.getStore() ?? (suspects.join(' or ') || undefined);
}
