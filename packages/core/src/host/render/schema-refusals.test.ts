import { describe, expect, it } from 'vitest';
import { refusalsIn } from './schema-refusals.js';

const complaint = (...lines) =>
  ["Error: values don't meet the specifications of the schema(s) in the following chart(s):", ...lines, ''].join('\n');

describe('refusalsIn', () => {
  it('reads the wording of Helm before 3.18.5', () => {
    const stderr = complaint(
      'shop:',
      '- (root): image is required',
      '- hosts.0: Additional property nme is not allowed',
      'db:',
      '- port: Invalid type. Expected: integer, given: string',
    );

    expect(refusalsIn(stderr)).toEqual([
      { chart: 'db', keys: ['port'], cause: 'value', reason: 'Invalid type. Expected: integer, given: string' },
      { chart: 'shop', keys: ['hosts', '0', 'nme'], cause: 'additional', reason: 'it is unknown' },
      { chart: 'shop', keys: ['image'], cause: 'missing', reason: 'it is required' },
    ]);
  });

  it('reads a pointer with escapes, and takes alternatives for one refusal', () => {
    const stderr = complaint(
      'shop:',
      "- at '/a.b~1c': 'anyOf' failed",
      "  - at '/a.b~1c': 'hunter2' does not match pattern '^a$'",
      "- at '': missing properties 'x', 'y'",
    );

    expect(refusalsIn(stderr)).toMatchObject([
      { keys: ['a.b/c'], reason: expect.not.stringContaining('hunter2') },
      { keys: ['x'] },
      { keys: ['y'] },
    ]);
  });

  it('finds none in another complaint', () => {
    expect(refusalsIn('Error: a template failed\n- at: once\n')).toEqual([]);
  });
});
