import { ARGO_TOOLS } from '../argo/index.js';
import type { Declared } from '../declared.js';
import { FLUX_TOOLS } from '../flux/index.js';
import type { Tool } from '../tool.js';
import type { Inventory } from './inventory.js';

const TOOLS: readonly Tool[] = [...FLUX_TOOLS, ...ARGO_TOOLS];

/** @param deliverer is one that `deliverersIn` gave */
export function toolOf({ id }: Declared): Tool {
  return TOOLS.find(({ group, kind }) => group === id.group && kind === id.kind) as Tool;
}

export function deliverersIn(inventory: Inventory): Declared[] {
  return TOOLS.flatMap((tool) => inventory.list(tool));
}

export function isOfFlux(deliverer: Declared): boolean {
  return FLUX_TOOLS.includes(toolOf(deliverer));
}
