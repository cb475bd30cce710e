import type { InputFinding } from '../../../manifest/read.js';

/** Ends the work on one generator or one Application. The others still count. */
export class Halt extends Error {
  constructor(readonly finding: InputFinding) {
    super(finding.message);
  }
}

/** Waits for all, so that what is found does not depend on which ends first. */
export async function allOf<Result>(work: readonly Promise<Result>[]): Promise<Result[]> {
  return (await Promise.allSettled(work)).map((one) => {
    if (one.status === 'rejected') throw one.reason;
    return one.value;
  });
}

/** Undefined if it halts, and then `findings` has the cause. */
export async function unlessHalted<Result>(
  work: Promise<Result>,
  findings: InputFinding[],
): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    findings.push(error.finding);
    return undefined;
  }
}
