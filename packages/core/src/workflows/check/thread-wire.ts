// A thread's answer on its way. JSON is read in a third of the time that a structured clone takes.
import type { CheckedDocument } from './thread-messages.js';

export type Wire = string | CheckedDocument[];

export function toWire(answer: CheckedDocument[]): Wire {
  try {
    return JSON.stringify(answer);
  } catch {
    // It has an integer beyond 2^53.
    return answer;
  }
}

export function fromWire(wire: Wire | undefined): CheckedDocument[] | undefined {
  return typeof wire === 'string' ? JSON.parse(wire) : wire;
}
