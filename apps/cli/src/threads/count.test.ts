import { MIB } from '@keelguard/core/object/sizes';
import { describe, expect, it } from 'vitest';
import { threadCount } from './count.js';

describe('the number of threads', () => {
  it.each([
    [4.9, undefined, 8, 1],
    [5, undefined, 8, 2],
    [12, undefined, 8, 3],
    [100, undefined, 8, 4],
    [100, undefined, 2, 2],
    [100, undefined, 1, 1],
    [100, 1, 8, 1],
    [0, 6, 2, 6],
  ])('for %d MiB, with %s asked for and %i cores, is %i', (mebibytes, asked, cores, count) => {
    expect(threadCount(mebibytes * MIB, asked, cores)).toBe(count);
  });
});
