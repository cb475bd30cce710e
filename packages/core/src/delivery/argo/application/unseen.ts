// What can still be checked of a source whose render cannot be known in full.
import { joined, type Unknowns } from '../../../manifest/unknowns.js';
import type { Outcome } from '../../tool.js';

/** @param reason follows the message of a finding that it could cure */
export function mayChangeAnything(reason: string): Unknowns {
  return { mayBeCompleted: reason, mayBeRewritten: true };
}

/** The real render may well succeed where this one fails, so a failure tells nothing. */
export function approximate({ files = [], inputs }: Outcome, unknowns: Unknowns): Outcome {
  return { inputs, files: files.map((file) => ({ ...file, unknowns: joined(file.unknowns, unknowns) })) };
}
