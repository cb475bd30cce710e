// Turns a finding on a mutated object into one on the object as it was sent.
import { doubted, type Finding } from './finding.js';

/** Plain data, since a question carries it between threads. */
export interface MutationTrace {
  doubt?: string;
}

export function retraced<Found extends Finding>(finding: Found, trace: MutationTrace | undefined): Found {
  return trace?.doubt ? doubted(finding, trace.doubt) : finding;
}
