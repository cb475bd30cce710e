import type { Usage } from './capped.js';

export function describeUsage({ seconds, megabytes }: Usage): string {
  return `${seconds.toFixed(2).padStart(6)} s ${megabytes.toFixed(0).padStart(5)} MB`;
}

/** Prints the outcome of a trial, and hands on whether it held. */
export function row(name: string, text: string, holds: boolean): boolean {
  console.log(`  ${name.padEnd(54)}${text}${holds ? '' : '   FAILED'}`);
  return holds;
}
