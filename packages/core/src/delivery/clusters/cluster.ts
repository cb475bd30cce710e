// Finds what one cluster receives. An object may need a source or variables that arrive later, or be changed by its own
// delivery, so the cluster is followed again until nothing changes, much as its controllers would.

import { identityKey } from '../../object/identity.js';
import { canonicalJson } from '../../object/json.js';
import { distinctBy } from '../../object/maps.js';
import { type Declared, declaredIn } from '../declared.js';
import { BOOTSTRAP_SOURCE } from '../flux/kinds.js';
import type { Lookups } from '../tool.js';
import { type Group, pathsOf, type Start, seemsToDeliver } from './groups.js';
import { Inventory, layered } from './inventory.js';
import { HERE, type Part, Pass, type PassContext, type Repository, rootOf, type Stranger } from './pass.js';
import { toolOf } from './tools.js';

const MAX_PASSES = 8;

export interface Cluster {
  group: Group;
  pass: Pass;
  /** The real paths of the files that its deliveries draw on. */
  inputs: ReadonlySet<string>;
  /** It delivers its own declaration. */
  isBootstrapped: boolean;
}

/** @param aliases gains each URL that proves to be this repository's */
export async function settle(
  group: Group,
  repository: Repository,
  aliases: string[],
  others: Lookups,
): Promise<Cluster> {
  const atHand = atHandIn(group, others);
  const tried = new Set<string>();
  let starts = firstAmong(group.starts);
  let previous: Pass | undefined;
  for (let round = 1; ; round++) {
    const context: PassContext = { repository, aliases, previous, atHand };
    let pass = await Pass.from(starts, context);
    for (const stranger of pass.strangers.filter((one) => mayBeUpstream(one, pass, repository))) {
      if (tried.size === tried.add(stranger.url).size) continue;
      const trial = await Pass.from(starts, { ...context, aliases: [...aliases, stranger.url] });
      if (!deliversItself(stranger, trial)) continue;
      aliases.push(stranger.url);
      pass = trial;
    }
    const inputs = new Set(pass.parts.flatMap(({ inputs = [] }) => inputs));
    const next = nextStarts(group, pass, inputs);
    if (round === MAX_PASSES || (printOf(next) === printOf(starts) && !pass.isStale(atHand))) {
      return { group, pass, inputs, isBootstrapped: isLoop(pass) };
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

function isLoop({ deliveries }: Pass): boolean {
  return deliveries.some((one) => one.copy && rootOf(one.copy.by) === one);
}

function printOf(starts: readonly Declared[]): string {
  return canonicalJson(starts.map(({ object }) => object));
}

/** Any repository has a top, so a tenant's source with that path would seem to deliver its declaration too. */
function mayBeUpstream({ url, asker, declaration }: Stranger, { strangers }: Pass, { home }: Repository): boolean {
  const isOnlySource = strangers.every((one) => one.url === url);
  const isAtTop = home.namesIn('').some((name) => home.nameOf(name).real === declaration.file.real);
  const isMainSource = declaration.id.name === BOOTSTRAP_SOURCE || (isOnlySource && (isAtTop || strangers.length > 1));
  const isTelling = (path: string): boolean => path !== '' || isMainSource;
  // A release names a path only in its values, and its own source is that of a chart.
  if (toolOf(asker.deliverer).isLast) return false;
  // A FluxInstance asks through the Kustomization that it makes.
  const isFirst = !asker.parent || (!asker.parent.parent && asker.parent.deliverer.id.kind === 'FluxInstance');
  return isFirst && pathsOf(asker.deliverer).some((path) => isTelling(path) && home.kindAt(path) === 'folder');
}

function deliversItself({ url, asker, declaration: { id } }: Stranger, trial: Pass): boolean {
  if (asker.parent) return isLoop(trial);
  // The top of a program's repository holds the declaration too, among much that cannot be delivered.
  const isOfTop = id.name !== BOOTSTRAP_SOURCE && !pathsOf(asker.deliverer).some(Boolean);
  const own = trial.deliveries.find(({ deliverer }) => deliverer === asker.deliverer);
  const isFlawed = ({ findings = [], files }: Part): boolean =>
    findings.length > 0 || files.length < 2 || files.some((file) => declaredIn(file).length === 0);
  if (isOfTop && own?.parts.every(isFlawed) && trial.deliveries.length === 1) return false;
  const copy = trial.received(HERE).find(id, id.name, id.namespace);
  return copy !== undefined && canonicalJson(copy.object).includes(JSON.stringify(url));
}
