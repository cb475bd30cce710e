import type { InputFinding } from '../../../manifest/read.js';

/** Ends the work on one generator or one Application. The others still count. */
export class Halt extends Error {
  constructor(readonly finding: InputFinding) {
    super(finding.message);
  }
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
