// Finds what one cluster receives. An object may need a source or variables that arrive later, or be changed by its own
// delivery, so the cluster is followed again until nothing changes, much as its controllers would.

import { identityKey } from '../../object/identity.js';
import { canonicalJson } from '../../object/json.js';
import { distinctBy } from '../../object/maps.js';
import type { Declared } from '../declared.js';
import { BOOTSTRAP_SOURCE } from '../flux/kinds.js';
import type { Lookups } from '../tool.js';
import { deliversItself, likelyAliasOf } from './aliases.js';
import { type Group, type Start, seemsToDeliver } from './groups.js';
import { Inventory, layered } from './inventory.js';
import { isLoop, Pass, type PassContext, type Repository, rootOf } from './pass.js';
import type { Alias } from './supply.js';

const MAX_PASSES = 8;

export interface Cluster {
  group: Group;
  pass: Pass;
  /** What the pass started from. */
  starts: readonly Declared[];
  /** The real paths of the files that its deliveries draw on. */
  inputs: ReadonlySet<string>;
  /** It delivers its own declaration. */
  isBootstrapped: boolean;
}

/**
 * @param aliases gains each URL that proves to be this repository's
 * @param earlier is the same cluster as it settled before some downloads
 */
export async function settle(
  group: Group,
  repository: Repository,
  aliases: Alias[],
  others: Lookups,
  earlier?: Cluster,
): Promise<Cluster> {
  const atHand = atHandIn(group, others);
  const tried = new Set<string>();
  let starts = earlier?.starts ?? firstAmong(group.starts);
  let previous = earlier?.pass;
  for (let round = 1; ; round++) {
    const context: PassContext = {
      repository,
      aliases,
      previous,
      atHand,
      mayPutOff: earlier !== undefined && round === 1,
    };
    const untried = await Pass.from(starts, context);
    let pass = untried;
    for (const stranger of earlier ? [] : untried.strangers) {
      const alias = likelyAliasOf(stranger, untried, group, repository.home);
      if (!alias || tried.size === tried.add(alias.url).size) continue;
      const trial = await Pass.from(starts, { ...context, aliases: [...aliases, alias] });
      if (!deliversItself(stranger, trial)) continue;
      aliases.push(alias);
      pass = trial;
    }
    const inputs = new Set(pass.parts.flatMap(({ inputs = [] }) => inputs));
    const next = nextStarts(group, pass, inputs);
    if (round === MAX_PASSES || (printOf(next) === printOf(starts) && !pass.isStale(atHand))) {
      return { group, pass, starts, inputs, isBootstrapped: isLoop(pass) };
    }
    [starts, previous] = [next, pass];
  }
}

export function atHandIn({ files }: Group, others: Lookups): Lookups {
  return layered([new Inventory([...files.values()].flat()), others]);
}

/** Those that others seem to deliver wait, since they would be followed without their patches and variables. */
function firstAmong(starts: readonly Start[]): Declared[] {
  const bootstraps = starts.filter((start) => seemsToDeliver(start, start.unit));
  return (bootstraps.length > 0 ? bootstraps : starts).map(({ deliverer }) => deliverer);
}

function nextStarts({ starts }: Group, pass: Pass, inputs: ReadonlySet<string>): Declared[] {
  const dropped = new Set<unknown>();
  const kept = pass.deliveries.flatMap((delivery): Declared[] => {
    const { deliverer, parent, copy } = delivery;
    if (parent) return [];
    if (!copy) return [deliverer];
    const root = rootOf(copy.by);
    if (root !== delivery && !dropped.has(root)) {
      dropped.add(delivery);
      return [];
    }
    // The Kustomization that a FluxInstance makes is found last, but is where the loop starts.
    const isBootstrap = ({ id }: Declared): boolean => id.name === BOOTSTRAP_SOURCE;
    const startsEarlier = root === delivery && !isBootstrap(deliverer) && isBootstrap(copy.by.deliverer);
    return [startsEarlier ? copy.by.deliverer : copy.declared];
  });
  const followed = new Set(pass.deliveries.map(({ deliverer }) => identityKey(deliverer.id)));
  const waiting = starts.filter(
    ({ deliverer, unit }) => !inputs.has(unit.marker.real) && !followed.has(identityKey(deliverer.id)),
  );
  return distinctBy([...kept, ...waiting.map(({ deliverer }) => deliverer)], (one) => printOf([one]));
}

function printOf(starts: readonly Declared[]): string {
  return canonicalJson(starts.map(({ object }) => object));
}
