// The requests and limits that LimitRanges give to the containers that lack them.
import { distinctBy } from '../../../../object/maps.js';
import { nanosOf } from '../../../../object/quantity.js';
import { show } from '../../../../object/show.js';
import type { AtHand } from '../../../../object/surroundings.js';
import type { Release } from '../../../../release/release.js';
import type { core } from '../../../../release/types.js';
import { refillPodLevel } from '../../../../schema/built-in/defaults/pod-resources.js';
import { type Amounts, amountIn, containersIn, knownAmounts, NOUNS, SIDES, type Side } from '../amounts/pod.js';

export type Range = AtHand<core.LimitRange>;

const ANNOTATION = 'kubernetes.io/limit-ranger';
/** Every order of this many is tried for each pod. */
const MAX_RIVALS = 4;

/** By the `resources` of a container, and then by `SIDE NAME`: the LimitRange whose default that is. */
const givers = new WeakMap<core.ResourceRequirements, Map<string, Range>>();

export function describeRange({ id }: Range): string {
  return `LimitRange ${show(id.name)}`;
}

export function giverOf(resources: core.ResourceRequirements, side: Side, name: string): Range | undefined {
  return givers.get(resources)?.get(`${side} ${name}`);
}

export function itemsOf({ object }: Range, type: string): core.LimitRangeItem[] {
  return (object.spec.limits ?? []).filter((item) => item.type === type);
}

function defaultsOf(range: Range, side: Side): [name: string, amount: string][] {
  const given = itemsOf(range, 'Container').flatMap((item) =>
    knownAmounts(side === 'limits' ? item.default : item.defaultRequest),
  );
  return [...new Map(given)];
}

/** The first LimitRange with a default wins. Gives the very same pod if none has anything to add. */
export function withDefaults(pod: core.Pod, order: readonly Range[], release: Release): core.Pod {
  const spec = withOwnResources(pod.spec);
  const notes = order.map((range) => fillContainers(spec, range)).findLast((ofRange) => ofRange.length > 0);
  if (!notes) return pod;
  refillPodLevel(spec, release);
  const annotations = { ...pod.metadata.annotations, [ANNOTATION]: `LimitRanger plugin set: ${notes.join('; ')}` };
  return { ...pod, metadata: { ...pod.metadata, annotations }, spec };
}

/** Gives the parts of the server's annotation. */
function fillContainers(spec: core.PodSpec, range: Range): string[] {
  const defaults = SIDES.map((side) => [side, defaultsOf(range, side)] as const);
  return containersIn(spec).flatMap(({ container: { name: owner, resources }, isInit }) =>
    defaults.flatMap(([side, all]) => {
      const lacking = all.filter(([name]) => amountIn(resources[side], name) === undefined);
      if (lacking.length === 0) return [];
      resources[side] = { ...resources[side], ...Object.fromEntries(lacking) };
      const given = givers.get(resources) ?? new Map<string, Range>();
      for (const [name] of lacking) given.set(`${side} ${name}`, range);
      givers.set(resources, given);
      const names = lacking.map(([name]) => name).sort();
      return `${names.join(', ')} ${NOUNS[side]} for ${isInit ? 'init ' : ''}container ${owner ?? ''}`;
    }),
  );
}

function withOwnResources(
  spec: core.PodSpec,
  copy = (resources: core.ResourceRequirements): core.ResourceRequirements => ({ ...resources }),
): core.PodSpec {
  const own = { ...spec };
  for (const field of ['containers', 'initContainers'] as const)
    if (spec[field]) own[field] = spec[field].map((one) => ({ ...one, resources: copy(one.resources) }));
  return own;
}

/** Those that have a default which another has otherwise. The server applies them in no fixed order. */
export function rivalsAmong(ranges: readonly Range[]): Range[] {
  if (ranges.length < 2) return [];
  const all = ranges.flatMap((range) =>
    SIDES.flatMap((side) =>
      defaultsOf(range, side).map(([name, amount]) => ({ range, key: `${side} ${name}`, nanos: nanosOf(amount) })),
    ),
  );
  const some = new Map(all.map(({ key, nanos }) => [key, nanos]));
  const contested = new Set(all.filter(({ key, nanos }) => some.get(key) !== nanos).map(({ key }) => key));
  const rivals = all.filter(({ key }) => contested.has(key)).map(({ range }) => range);
  return distinctBy(rivals, ({ id }) => id.name);
}

/** The orders that can give a pod different defaults. */
export function ordersOf(ranges: readonly Range[]): (readonly Range[])[] {
  const rivals = rivalsAmong(ranges);
  if (rivals.length === 0 || rivals.length > MAX_RIVALS) return [ranges];
  const others = ranges.filter((range) => !rivals.includes(range));
  return permutationsOf(rivals).map((order) => [...order, ...others]);
}

function permutationsOf(ranges: readonly Range[]): Range[][] {
  if (ranges.length === 0) return [[]];
  return ranges.flatMap((first) =>
    permutationsOf(ranges.filter((one) => one !== first)).map((rest) => [first, ...rest]),
  );
}

/** Why a pod may get other defaults than those that were tried. */
export function doubtOfDefaults(ranges: readonly Range[]): string | undefined {
  const doubt = ranges.find((range) => range.doubt)?.doubt;
  if (doubt || rivalsAmong(ranges).length <= MAX_RIVALS) return doubt;
  return 'the defaults of many LimitRanges differ, and the server applies them in no fixed order';
}

/** The spec with the smallest defaults that any order could have given it. */
export function withLeastDefaults(spec: core.PodSpec, ranges: readonly Range[]): core.PodSpec {
  const rivals = rivalsAmong(ranges);
  if (rivals.length === 0) return spec;
  return withOwnResources(spec, (resources) => {
    const least = (side: Side): Amounts => {
      const amounts = new Map(Object.entries(resources[side] ?? {}));
      for (const [name, amount] of rivals.flatMap((range) => defaultsOf(range, side)))
        if (giverOf(resources, side, name) && nanosOf(amount) < nanosOf(amounts.get(name))) amounts.set(name, amount);
      return Object.fromEntries(amounts);
    };
    return { requests: least('requests'), limits: least('limits') };
  });
}
