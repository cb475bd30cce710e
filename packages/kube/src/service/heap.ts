import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

/** With a smaller young space the collector takes much of the time, and with a larger one little is gained. It grows by doubling. */
const YOUNG_SPACE_BYTES = 6 * 2 ** 20;
const POLL_MS = 200;

/**
 * On a large machine V8 lets garbage grow to several times what is in use. The size of its young space can be set only
 * on Node's command line, but the growth of it at any time.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=30');
  let factor = 2;
  setInterval(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
    const wanted = young && young.space_used_size + young.space_available_size > YOUNG_SPACE_BYTES ? 1 : 2;
    if (wanted !== factor) setFlagsFromString(`--semi-space-growth-factor=${wanted}`);
    factor = wanted;
  }, POLL_MS).unref();
}
