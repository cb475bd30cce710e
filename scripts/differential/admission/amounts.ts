// Bounds and requests are small multiples of one unit for each resource, so that values and their sums often meet a bound exactly.
import type { Dice } from './dice.js';

const MI = 2 ** 20;
/** In millicores, or bytes. */
const UNITS = { cpu: 100, memory: 64 * MI, 'ephemeral-storage': 256 * MI, storage: 1024 * MI };

export type Resource = keyof typeof UNITS;

export const COMPUTE: readonly Resource[] = ['cpu', 'memory', 'ephemeral-storage'];

/** In one of the ways to write it. `nudge` is in millicores or bytes. */
export function amount(dice: Dice, resource: Resource, units: number, nudge = 0): string {
  const value = Math.max(0, units * UNITS[resource] + nudge);
  if (resource === 'cpu') return dice.oneOf(`${value}m`, `${value}m`, String(value / 1000), `${value}e-3`);
  if (value % MI !== 0) return Number.isInteger(value) ? String(value) : `${value * 1000}m`;
  return dice.oneOf(`${value / MI}Mi`, `${value / MI}Mi`, `${value / 1024}Ki`, `${value / 1024 / MI}Gi`, `${value}`);
}

/** Mostly nothing, or else the least step to either side, or half of one, which the server rounds. */
export function nudge(dice: Dice): number {
  return dice.chance(0.8) ? 0 : dice.oneOf(1, 1, 1, -1, -1, -1, 0.5, -0.5);
}
