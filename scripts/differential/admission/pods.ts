// Generates the metadata and spec of a pod, for a Pod or a workload's template.
import type { JsonObject } from '../../../packages/core/src/object/json.js';
import { amount, COMPUTE, nudge, type Resource } from './amounts.js';
import { type Dice, times } from './dice.js';
import { withSecurity } from './security.js';
import { ACCELERATOR, PRIORITIES, type Site } from './sites.js';

export interface PodOptions {
  /** Whether it may have a deadline, which a workload that restarts its pods may not give. */
  mayEnd: boolean;
  /** Then one of it usually fits, and it is the number of replicas that counts. */
  isModest?: boolean;
  /** Fields of the spec that the workload decides. */
  spec?: JsonObject;
}

export function generatePod(dice: Dice, site: Site, { mayEnd, isModest, spec: given }: PodOptions): JsonObject {
  const presence = dice.oneOf(0, 0.5, 0.9, 1, 1, 1);
  const container = (name: string): JsonObject => ({
    name,
    image: dice.chance(0.012) ? dice.oneOf('app:1\n', ' app:1', 'app:1 ', 'app:1\t', 'app :1') : 'app:1',
    resources: isModest ? modestResources(dice) : resourcesOf(dice, presence),
  });
  const containers = times(isModest ? 1 : dice.oneOf(1, 1, 1, 2, 2, 3), (index) => container(`main-${index}`));
  const initContainers = times(isModest ? 0 : dice.oneOf(0, 0, 0, 0, 1, 2, 3), (index) => ({
    ...container(`init-${index}`),
    restartPolicy: dice.maybe(0.45, () => 'Always'),
  }));
  const spec = {
    containers,
    initContainers: initContainers.length > 0 ? initContainers : undefined,
    resources: dice.maybe(0.06, () => podResourcesOf(dice)),
    activeDeadlineSeconds: mayEnd ? dice.maybe(0.35, () => 3600) : undefined,
    affinity: dice.maybe(0.12, () => affinityOf(dice)),
    ...classesOf(dice),
    ...given,
  };
  const template = { metadata: { labels: { app: 'subject' } }, spec };
  if (Object.keys(site.labels).length === 0 && dice.chance(0.95)) return template;
  const placesOf = (list: string, items: JsonObject[]): [(string | number)[], string][] =>
    items.map(({ name }, index) => [['spec', list, index], String(name)]);
  return withSecurity(dice, template, [
    ...placesOf('containers', containers),
    ...placesOf('initContainers', initContainers),
  ]);
}

function resourcesOf(dice: Dice, presence: number): JsonObject {
  const [requests, limits]: [JsonObject, JsonObject] = [{}, {}];
  for (const resource of COMPUTE) {
    const chance = resource === 'ephemeral-storage' ? presence / 3 : presence;
    const isUsual = dice.chance(0.8);
    const request = isUsual ? dice.oneOf(2, 2, 3) : dice.oneOf(0, 1, 2, 3, 4, 6);
    const limit = Math.max(request, isUsual ? dice.oneOf(3, 4) : dice.oneOf(0, 1, 2, 4, 6, 8));
    const [hasRequest, hasLimit] = [dice.chance(chance), dice.chance(chance * 0.92)];
    const step = dice.chance(0.5) || !isUsual ? nudge(dice) : 0;
    const isOnRequest = !hasLimit || (request < limit ? dice.chance(0.5) : step < 0);
    if (hasRequest) requests[resource] = amount(dice, resource, request, isOnRequest ? step : 0);
    if (hasLimit) limits[resource] = amount(dice, resource, limit, isOnRequest ? 0 : step);
  }
  if (dice.chance(0.06 * presence)) limits[ACCELERATOR] = dice.oneOf('1', '2');
  if (dice.chance(0.04 * presence)) limits['hugepages-2Mi'] = dice.oneOf('2Mi', '4Mi');
  return { requests, limits };
}

function modestResources(dice: Dice): JsonObject {
  const of = (units: number): JsonObject => ({
    cpu: amount(dice, 'cpu', units),
    memory: amount(dice, 'memory', units),
  });
  return { requests: of(dice.oneOf(2, 3)), limits: of(dice.oneOf(3, 4)) };
}

function podResourcesOf(dice: Dice): JsonObject {
  const of = (...units: [number, ...number[]]): JsonObject | undefined =>
    dice.someOf<Resource, string>(['cpu', 'memory'], 0.7, (resource) => amount(dice, resource, dice.oneOf(...units)));
  return { requests: of(3, 6, 8, 8), limits: of(8, 8, 12, 16) };
}

function affinityOf(dice: Dice): JsonObject {
  const term = {
    topologyKey: 'zone',
    labelSelector: {},
    ...dice.oneOf<JsonObject>({}, { namespaces: ['other'] }, { namespaceSelector: {} }, { namespaces: [] }),
  };
  return {
    [dice.oneOf('podAffinity', 'podAntiAffinity')]: dice.chance(0.5)
      ? { requiredDuringSchedulingIgnoredDuringExecution: [term] }
      : { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, podAffinityTerm: term }] },
  };
}

/** Only classes that exist are named: without the whole inventory, a missing one cannot be an error. */
function classesOf(dice: Dice): JsonObject {
  const priorityClassName = dice.oneOf('low', 'high', undefined, undefined);
  const runtimeClassName = dice.maybe(0.1, () => 'sandbox');
  return {
    priorityClassName,
    priority: priorityClassName && dice.maybe(0.03, () => dice.oneOf(PRIORITIES.low, PRIORITIES.high)),
    preemptionPolicy: priorityClassName && dice.maybe(0.02, () => dice.oneOf('Never', 'PreemptLowerPriority')),
    runtimeClassName,
    overhead: dice.maybe(runtimeClassName ? 0.1 : 0.003, () => ({
      cpu: amount(dice, 'cpu', dice.oneOf(1, 2)),
      memory: amount(dice, 'memory', 1),
    })),
  };
}
