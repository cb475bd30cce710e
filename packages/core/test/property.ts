import fc from 'fast-check';

const { KEELGUARD_TEST_SEED = '1', KEELGUARD_TEST_RUNS = '1' } = process.env;

/** Seeded, so that CI never fails by chance. KEELGUARD_TEST_RUNS multiplies the number of runs, for a long search. */
const settingsFor = (runs: number) => ({
  seed: Number(KEELGUARD_TEST_SEED),
  numRuns: runs * Number(KEELGUARD_TEST_RUNS),
});

export function holds<T>(property: fc.IProperty<T>, runs: number): void {
  fc.assert(property, settingsFor(runs));
}

export function holdsAsync<T>(property: fc.IAsyncProperty<T>, runs: number): Promise<void> {
  return fc.assert(property, settingsFor(runs));
}
