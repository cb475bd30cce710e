// Only the command decides how the process ends. Left to Node, a plugin's process.exit() is a pass, and its stray error a "no".

import { placeInPlugin, pluginsSettled, runningPlugins } from '@keelguard/core/host/plugins/running';
import { listed } from '@keelguard/core/object/show';
import { describeBug, EXIT_CANNOT, EXIT_FINE } from './io.js';

const CUT_SHORT = 'ended the program before its work was done';

export class ProcessExit {
  #status = EXIT_FINE;
  #mayExit = false;

  constructor(private readonly tell: (message: string) => void) {}

  /** Of several statuses, the highest counts. */
  readonly setStatus = (status: number): void => {
    this.#status = Math.max(this.#status, status);
  };

  async after(command: () => Promise<void>): Promise<void> {
    process.on('uncaughtException', this.#fail).on('unhandledRejection', this.#fail).on('exit', this.#onExit);
    await command();
    await pluginsSettled();
    this.#mayExit = true;
    // The timer fires only if something keeps the program alive, such as one that a plugin has left running.
    setTimeout(() => this.#exitOnceFlushed()).unref();
  }

  async #exitOnceFlushed(): Promise<void> {
    this.#mayExit = false;
    const unflushed = [process.stdout, process.stderr].filter((stream) => stream.writableLength > 0);
    await Promise.all(unflushed.map((stream) => new Promise((done) => stream.write('', done))));
    this.#mayExit = true;
    setImmediate(() => process.exit());
  }

  readonly #fail = (error: unknown): void => {
    const what = error instanceof Error || typeof error === 'string' ? error : 'a value that is no Error';
    this.#giveUp(blame(error, `failed: ${what}`) ?? describeBug(error));
    process.exit();
  };

  readonly #onExit = (): void => {
    // A new error's stack leads to the caller of process.exit.
    if (!this.#mayExit) this.#giveUp(blame(new Error(), CUT_SHORT) ?? describeBug(`something ${CUT_SHORT}`));
    process.exitCode = this.#status;
  };

  #giveUp(message: string): void {
    this.#mayExit = true;
    this.setStatus(EXIT_CANNOT);
    this.tell(message);
  }
}

/** Names the plugin that did the deed, or that may have. Undefined if no plugin is loaded. */
function blame(error: unknown, deed: string): string | undefined {
  const place = placeInPlugin(error);
  if (place) return `${place}: the plugin ${deed}`;
  const plugins = runningPlugins();
  return plugins.length > 0 ? `${listed(plugins, 'or')}: a plugin probably ${deed}` : undefined;
}
