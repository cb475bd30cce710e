import { expect } from 'vitest';
import { UserError } from '../src/object/user-error.js';

/** What JavaScript says of a slip in the code, and what is said of a rule that throws. */
const SIGNS_OF_A_SLIP = /\[object Object\]|\bundefined\b|native code|the rule \S+ failed on/;

export function expectClear(message) {
  expect(message).toMatch(/\w/);
  expect(message).not.toMatch(SIGNS_OF_A_SLIP);
}

/** Gives `{ result }`, or `{ refusal }` with the message of a UserError. Any other exception fails the test. */
export function resultOrRefusal(read) {
  try {
    return { result: read() };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    expectClear(error.message);
    return { refusal: error.message };
  }
}
