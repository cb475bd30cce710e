// The requests and limits of a container or a whole pod, and a pod's overhead.

import { nanosOf } from '../../../object/quantity.js';
import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { isHugePages, isPodLevel, totalsOf } from '../../../schema/built-in/defaults/pod-resources.js';
import { about, type Check, firstOf, forbidden, type Site } from '../checks/index.js';
import {
  canOvercommit,
  checkAmount,
  containerResourceName,
  resourceName,
  warnOfPartialBytes,
  wholePages,
} from '../fields/resources.js';
import { subjects } from '../subjects.js';

type Amounts = Record<string, string>;

const NONE: Amounts = {};

function amountIn(amounts: Amounts | undefined, name: string): string | undefined {
  return amounts && Object.hasOwn(amounts, name) ? amounts[name] : undefined;
}

/** Says whether the entry is free of faults. */
function checkEntry(nameCheck: Check<string>, name: string, amount: string, site: Site): boolean {
  const { findings } = site.walk;
  const before = findings.length;
  nameCheck(name, site);
  if (findings.length === before) checkAmount(name, amount, site);
  if (findings.length === before && isHugePages(name)) wholePages({ name, amount }, site);
  if (findings.length > before) return false;
  if (nameCheck === containerResourceName && (name === 'memory' || name === 'ephemeral-storage'))
    warnOfPartialBytes(amount, site);
  return true;
}

function checkRequest(name: string, request: string, limit: string | undefined, site: Site): void {
  if (canOvercommit(name)) {
    if (limit === undefined || nanosOf(request) <= nanosOf(limit) || nanosOf(limit) < 0n) return;
    site.at('requests', { key: name }).invalid(`the request is ${request}, but must not exceed the limit, ${limit}`);
  } else if (limit === undefined)
    site
      .at('limits', { key: name })
      .required(`${show(name)} is requested, so it needs a limit of the same amount, ${request}`);
  else if (nanosOf(request) !== nanosOf(limit))
    site
      .at('requests', { key: name })
      .invalid(`the request is ${request}, but for ${show(name)} it must equal the limit, ${limit}`);
}

function checkHugePagesCompany(limits: Amounts, requests: Amounts, site: Site): void {
  if (limits.cpu || limits.memory || requests.cpu || requests.memory) return;
  const pages = Object.keys(limits).find(isHugePages) ?? Object.keys(requests).find(isHugePages);
  if (pages) site.forbidden(`${show(pages)} cannot stand alone; add an amount of cpu or memory`);
}

function requirements(nameCheck: Check<string>): Check<core.ResourceRequirements> {
  return ({ limits = NONE, requests = NONE }, site) => {
    for (const name of Object.keys(limits))
      checkEntry(nameCheck, name, limits[name] as string, site.at('limits', { key: name }));
    for (const name of Object.keys(requests)) {
      const [request, limit] = [requests[name] as string, amountIn(limits, name)];
      // A Pod's request is by default a copy of the limit, and would repeat its fault.
      if (request !== limit && checkEntry(nameCheck, name, request, site.at('requests', { key: name })))
        checkRequest(name, request, limit, site);
    }
    checkHugePagesCompany(limits, requests, site);
  };
}

export const containerResources: Check<core.ResourceRequirements> = requirements(containerResourceName);

export const overhead: Check<Amounts> = about(subjects.resources, (amounts, site) => {
  for (const [name, amount] of Object.entries(amounts))
    checkEntry(containerResourceName, name, amount, site.at({ key: name }));
  checkHugePagesCompany(amounts, NONE, site);
});

const podLevelName: Check<string> = (name, site) => {
  if (isPodLevel(name, site.release)) return;
  const possible = site.release.has('allowsPodLevelHugePages') ? 'cpu, memory and hugepages-SIZE' : 'cpu and memory';
  site.invalid(`${show(name)} cannot be set for a whole pod, as only ${possible} can; move it to a container`);
};

const podRequirements = requirements(firstOf(podLevelName, resourceName));

function coverTotals(spec: core.PodSpec, side: 'requests' | 'limits', site: Site): void {
  const ifAbsent = site.release.has('revisesPodLevelResources') ? undefined : '0';
  for (const [name, total] of totalsOf(spec, side)) {
    const amount = amountIn(spec.resources?.[side], name) ?? ifAbsent;
    if (amount === undefined || (side === 'limits' && !isHugePages(name)) || nanosOf(total) <= nanosOf(amount))
      continue;
    site
      .at('resources', side, { key: name })
      .invalid(`the amount is ${amount}, but must cover the containers' ${side}, ${total} in all`);
  }
}

export const podResources: Check<core.PodSpec> = (spec, site) => {
  const { resources, containers = [] } = spec;
  // With the gate off, the server does not look at what a stored object has kept.
  if (!resources || !site.release.has('PodLevelResources')) return;
  const isRevised = site.release.has('revisesPodLevelResources');
  if (isRevised && spec.os?.name === 'windows')
    return forbidden('when os.name is "windows"')(resources, site.about(subjects.security).at('resources'));

  if (resources.claims)
    site.at('resources', 'claims').forbidden('"claims" cannot be set for a whole pod; move it to a container');
  podRequirements(resources, site.at('resources'));
  coverTotals(spec, 'requests', site);
  if (isRevised) coverTotals(spec, 'limits', site);
  for (const [index, container] of containers.entries())
    for (const [name, limit] of Object.entries(container.resources.limits ?? NONE)) {
      const podLimit = amountIn(resources.limits, name);
      if (podLimit === undefined || (isRevised && isHugePages(name)) || nanosOf(limit) <= nanosOf(podLimit)) continue;
      site
        .at('containers', index, 'resources', 'limits', { key: name })
        .invalid(`the limit is ${limit}, but must not exceed the pod's, ${podLimit}`);
    }
};
