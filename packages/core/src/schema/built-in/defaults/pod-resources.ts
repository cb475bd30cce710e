// The requests and limits that a Pod is given from those that it has.
import { getOrCreate } from '../../../object/maps.js';
import { formatQuantity, type Notation, nanosOf, parseQuantity } from '../../../object/quantity.js';
import type { Release } from '../../../release/release.js';
import type { core } from '../../../release/types.js';

interface Demand {
  /** The demand of the sidecars and containers that have started so far. */
  running: bigint;
  peak: bigint;
  notation: Notation;
}

/** The most that a pod's containers need at one time, of each resource. */
export function totalsOf(
  { initContainers = [], containers = [] }: core.PodSpec,
  side: 'requests' | 'limits',
): Map<string, string> {
  const demands = new Map<string, Demand>();
  function start({ resources }: core.Container, keepsRunning: boolean): void {
    for (const [name, amount] of Object.entries(resources[side] ?? {})) {
      const initial = (): Demand => ({ running: 0n, peak: 0n, notation: parseQuantity(amount)?.notation ?? 'decimal' });
      const demand = getOrCreate(demands, name, initial);
      const needed = demand.running + nanosOf(amount);
      if (needed > demand.peak) demand.peak = needed;
      if (keepsRunning) demand.running = needed;
    }
  }
  for (const container of initContainers) start(container, container.restartPolicy === 'Always');
  for (const container of containers) start(container, true);
  return new Map([...demands].map(([name, { peak, notation }]) => [name, formatQuantity({ nanos: peak, notation })]));
}

export const isHugePages = (name: string): boolean => name.startsWith('hugepages-');
export const COMPUTE = ['cpu', 'memory'];
const isCompute = (name: string): boolean => COMPUTE.includes(name);

/** Whether a whole pod can have an amount of the resource. */
export function isPodLevel(name: string, release: Release): boolean {
  return isCompute(name) || (isHugePages(name) && release.has('allowsPodLevelHugePages'));
}

/** What every container is limited in, the pod is too. */
function fillPodLimits(spec: core.PodSpec, resources: core.ResourceRequirements, release: Release): void {
  const containers = [...(spec.initContainers ?? []), ...(spec.containers ?? [])];
  for (const [name, total] of totalsOf(spec, 'limits')) {
    const request = isPodLevel(name, release) && resources.requests?.[name];
    if (!request || !containers.every((container) => container.resources.limits?.[name])) continue;
    resources.limits ??= {};
    resources.limits[name] ??= nanosOf(request) > nanosOf(total) ? request : total;
  }
}

/** The resources of a whole pod as they were written, by what they have been filled to. */
const unfilled = new WeakMap<core.ResourceRequirements, core.ResourceRequirements>();

/** For a copy of a spec whose containers admission has changed. Newer servers fill the pod's level only after that. */
export function refillPodLevel(spec: core.PodSpec, release: Release): void {
  const written = spec.resources && unfilled.get(spec.resources);
  if (!written) return;
  spec.resources = structuredClone(written);
  fillPodLevel(spec, release);
}

export function fillPodLevel(spec: core.PodSpec, release: Release): void {
  const { resources } = spec;
  if (!(resources?.limits || resources?.requests) || !release.has('PodLevelResources')) return;
  const fillsBoth = release.has('PodLevelResourcesFixDefaulting');
  if (fillsBoth) getOrCreate(unfilled, resources, () => structuredClone(resources));
  for (const [name, total] of totalsOf(spec, 'limits')) {
    if (isCompute(name) || !isPodLevel(name, release) || resources.requests?.[name]) continue;
    resources.limits ??= {};
    resources.limits[name] ??= total;
  }
  if (!resources.limits && !fillsBoth) return;
  const defaults = [
    ...Object.entries(resources.limits ?? {}).filter(([name]) => isPodLevel(name, release)),
    ...[...totalsOf(spec, 'requests')].filter(([name]) => isCompute(name)),
  ];
  if (defaults.length > 0) resources.requests = { ...Object.fromEntries(defaults), ...resources.requests };
  if (fillsBoth) fillPodLimits(spec, resources, release);
}

export function fillRequests(spec: core.PodSpec): void {
  for (const { resources } of [...(spec.initContainers ?? []), ...(spec.containers ?? [])])
    if (resources.limits) resources.requests = { ...resources.limits, ...resources.requests };
}

export function fillResizePolicies({ containers = [] }: core.PodSpec): void {
  for (const container of containers)
    for (const resourceName of COMPUTE) {
      const { resources, resizePolicy = [] } = container;
      if (resources.requests?.[resourceName] && !resizePolicy.some((policy) => policy.resourceName === resourceName))
        container.resizePolicy = [...resizePolicy, { resourceName, restartPolicy: 'NotRequired' }];
    }
}
