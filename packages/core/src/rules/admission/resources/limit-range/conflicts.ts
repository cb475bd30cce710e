// What validation refuses in a pod only because of the defaults that it got.
import type { FieldPath } from '../../../../object/field-path.js';
import { type Finding, invalid, required } from '../../../../object/finding.js';
import { nanosOf } from '../../../../object/quantity.js';
import type { core } from '../../../../release/types.js';
import { isHugePages, totalsOf } from '../../../../schema/built-in/defaults/pod-resources.js';
import { canOvercommit } from '../../../kubernetes/fields/resources.js';
import { amountIn, containersIn, NOUNS, type PlacedContainer, SIDES } from '../amounts/pod.js';
import { describeRange, giverOf, itemsOf, type Range } from './defaults.js';

/** Each is at the field that validation names. */
export function conflictsIn({ spec }: core.Pod): Finding[] {
  const containers = containersIn(spec);
  const findings = [...containers.flatMap(inContainer), ...(spec.resources ? withPodLevel(spec, containers) : [])];
  return findings.map((finding) => ({ ...finding, isCause: true, restsOnAbsence: true }));
}

function inContainer({ container: { resources }, path }: PlacedContainer): Finding[] {
  return Object.entries(resources.requests ?? {}).flatMap(([name, request]) => {
    const limit = amountIn(resources.limits, name);
    const [ofRequest, ofLimit] = SIDES.map((side) => giverOf(resources, side, name));
    const range = ofLimit ?? ofRequest;
    if (!range) return [];
    const source = ofRequest ? `, by the default of ${describeRange(ofRequest)}` : '';
    const asked = `the ${name} request is ${request}${source}`;
    if (limit === undefined) {
      const message = `${asked}, and this resource needs an equal limit; set the limit to ${request}`;
      return canOvercommit(name) ? [] : required([...path, 'limits', { key: name }], message);
    }
    const excess = nanosOf(request) - nanosOf(limit);
    if (excess === 0n || (excess < 0n && canOvercommit(name))) return [];
    const fix = canOvercommit(name) ? describeFix(name, request, limit, range) : 'set an equal request and limit';
    const given = ofLimit ? `${describeRange(ofLimit)} gives the container a default limit of` : 'the limit is';
    return invalid([...path, 'requests', { key: name }], `${asked}, but ${given} ${limit}; ${fix}`);
  });
}

function describeFix(name: string, request: string, limit: string, range: Range): string {
  const [max] = itemsOf(range, 'Container').flatMap((item) => amountIn(item.max, name) ?? []);
  if (max && nanosOf(max) < nanosOf(request))
    return `it allows no limit above ${max}, so lower the request to ${limit}, or change the LimitRange`;
  return `set a ${name} limit of at least ${request}, or a request of at most ${limit}`;
}

function withPodLevel(spec: core.PodSpec, containers: readonly PlacedContainer[]): Finding[] {
  const aboveLimit = containers.flatMap(({ container: { resources }, path, isInit }) =>
    Object.entries(isInit ? {} : (resources.limits ?? {})).flatMap(([name, limit]) => {
      const [range, ofPod] = [giverOf(resources, 'limits', name), amountIn(spec.resources?.limits, name)];
      if (!range || !ofPod || isHugePages(name) || nanosOf(limit) <= nanosOf(ofPod)) return [];
      const message = `${describeRange(range)} gives the container a default ${name} limit of ${limit}, but the pod's limit is ${ofPod}; set a limit of at most ${ofPod} on the container`;
      return invalid([...path, 'limits', { key: name }], message);
    }),
  );
  const uncovered = SIDES.flatMap((side) =>
    [...totalsOf(spec, side)].flatMap(([name, total]) => {
      const [range] = containers.flatMap(({ container }) => giverOf(container.resources, side, name) ?? []);
      const ofPod = amountIn(spec.resources?.[side], name);
      if (!range || !ofPod) return [];
      // Newer servers take the pod's request from the containers', and it must then be within the pod's limit.
      const ceiling = side === 'requests' && ofPod === total ? amountIn(spec.resources?.limits, name) : ofPod;
      if (!ceiling || (side === 'limits' && !isHugePages(name)) || nanosOf(total) <= nanosOf(ceiling)) return [];
      const field: FieldPath = ['spec', 'resources', side, { key: name }];
      const message = `with the default of ${describeRange(range)}, the containers' ${name} ${side} come to ${total}, but the whole pod has only ${ceiling}; raise that, or set a smaller ${NOUNS[side]} on each container`;
      return invalid(field, message);
    }),
  );
  return [...aboveLimit, ...uncovered];
}
