import fc from 'fast-check';

const { KEELGUARD_TEST_SEED = '1', KEELGUARD_TEST_RUNS = '1' } = process.env;

/** Seeded, so that CI never fails by chance. KEELGUARD_TEST_RUNS multiplies the number of runs, for a long search. */
export function holds<T>(property: fc.IProperty<T>, runs: number): void {
  fc.assert(property, { seed: Number(KEELGUARD_TEST_SEED), numRuns: runs * Number(KEELGUARD_TEST_RUNS) });
}
