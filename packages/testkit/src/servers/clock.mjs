// Preloaded into a server, it puts the clocks ahead by as many milliseconds as the file in its query has bytes.
// A file's size changes in one step, and even while the process is stopped.
import { fstatSync, openSync } from 'node:fs';

const file = openSync(new URL(import.meta.url).searchParams.get('file') ?? '', 'r');
for (const clock of [performance, Date]) {
  const now = clock.now.bind(clock);
  clock.now = () => now() + fstatSync(file).size;
}
