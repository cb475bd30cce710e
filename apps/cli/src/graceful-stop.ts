import { listenForSignals, stopListeningForSignals } from '@keelguard/core/host/interruption';

/** For work that must stop in good order. While it is armed, the first signal aborts, and only a second ends the program. */
export class GracefulStop {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;

  readonly arm = (): void => {
    this.disarm();
    if (!this.signal.aborted) listenForSignals(this.#abort);
  };

  disarm(): void {
    stopListeningForSignals(this.#abort);
  }

  readonly #abort = (): void => {
    this.disarm();
    this.#controller.abort();
  };
}
