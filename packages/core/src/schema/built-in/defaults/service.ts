// A Service's defaults, and what an update keeps or sheds of the stored version. What the cluster would allocate
// (addresses, IP families, node ports) stays absent.

import type { Release } from '../../../release/release.js';
import type { core } from '../../../release/types.js';
import type { Defaulter } from './defaulter.js';
import {
  hasClusterIp,
  hasHealthCheck,
  hasNodePorts,
  IP_FAMILIES,
  isBareName,
  isLoadBalancer,
  takesOutsideTraffic,
} from './service-traits.js';

type Spec = core.ServiceSpec;

const THREE_HOURS = 10_800;

export const defaultServicePort: Defaulter<core.ServicePort> = (port) => {
  port.protocol ??= 'TCP';
  if (port.port !== undefined) port.targetPort ||= port.port;
};

export const defaultServiceSpec: Defaulter<Spec> = (spec, { release, old }) => {
  const stored = (old as core.Service | undefined)?.spec;
  fillSettings(spec);
  if (stored) keepAllocated(spec, stored, release);
  alignClusterIps(spec, stored);
  if (hasClusterIp(spec)) settleFamilies(spec, stored);
  if (stored) shedWithOldType(spec, stored);
};

function fillSettings(spec: Spec): void {
  spec.type ??= 'ClusterIP';
  spec.sessionAffinity ??= 'None';
  if (spec.sessionAffinity === 'None') delete spec.sessionAffinityConfig;
  if (spec.sessionAffinity === 'ClientIP') {
    spec.sessionAffinityConfig ??= {};
    spec.sessionAffinityConfig.clientIP ??= {};
    spec.sessionAffinityConfig.clientIP.timeoutSeconds ??= THREE_HOURS;
  }
  if (takesOutsideTraffic(spec)) spec.externalTrafficPolicy ??= 'Cluster';
  if (spec.type === 'ClusterIP' || hasNodePorts(spec)) spec.internalTrafficPolicy ??= 'Cluster';
  if (isLoadBalancer(spec)) spec.allocateLoadBalancerNodePorts ??= true;
}

function keepAllocated(spec: Spec, stored: Spec, release: Release): void {
  if (hasClusterIp(spec) && stored.clusterIP) {
    spec.clusterIP ??= stored.clusterIP;
    if (!spec.clusterIPs?.length) spec.clusterIPs = [...(stored.clusterIPs ?? [])];
  }
  if (hasHealthCheck(spec) && stored.healthCheckNodePort) spec.healthCheckNodePort ??= stored.healthCheckNodePort;
  const allocates = (version: Spec): boolean =>
    hasNodePorts(version) &&
    (!release.has('keepsNodePortsOnlyIfAllocating') || version.allocateLoadBalancerNodePorts !== false);
  if (allocates(spec) && allocates(stored)) keepNodePorts(spec, stored);
}

/** A port keeps the node port of the stored one with its name, unless another port now asks for that number. */
function keepNodePorts(spec: Spec, stored: Spec): void {
  const taken = nodePortsOf(spec);
  const byName = new Map(stored.ports?.map(({ name, nodePort }) => [name, nodePort]));
  for (const port of spec.ports ?? []) {
    const kept = byName.get(port.name);
    if (kept && !taken.has(kept)) port.nodePort ??= kept;
  }
}

/** The list follows `clusterIP`, for those who know only that field. */
function alignClusterIps(spec: Spec, stored: Spec | undefined): void {
  const isListStale = spec.clusterIP !== stored?.clusterIP && isSameList(spec.clusterIPs, stored?.clusterIPs);
  if (spec.clusterIPs?.length && !isListStale) return;
  if (spec.clusterIP === undefined) delete spec.clusterIPs;
  else if (spec.clusterIP === stored?.clusterIP) spec.clusterIPs = [...(stored.clusterIPs ?? [])];
  else spec.clusterIPs = [spec.clusterIP];
}

function settleFamilies(spec: Spec, stored: Spec | undefined): void {
  spec.ipFamilyPolicy ??= stored?.ipFamilyPolicy ?? (isBareName(spec) ? 'RequireDualStack' : 'SingleStack');
  if (!stored || spec.ipFamilyPolicy !== 'SingleStack') return;
  for (const field of ['clusterIPs', 'ipFamilies'] as const) {
    const list = spec[field];
    if (list && isSameList(list, stored[field])) spec[field] = list.slice(0, 1);
  }
}

/** What only the old type allowed is dropped, unless the update also changes it. */
function shedWithOldType(spec: Spec, stored: Spec): void {
  const loses = (trait: (version: Spec) => boolean): boolean => trait(stored) && !trait(spec);
  const shed = (...fields: (keyof Spec)[]): void => {
    for (const field of fields) if (spec[field] === stored[field]) delete spec[field];
  };
  if (loses(hasClusterIp)) {
    if (spec.clusterIP === stored.clusterIP && isSameList(spec.clusterIPs, stored.clusterIPs)) {
      delete spec.clusterIP;
      delete spec.clusterIPs;
    }
    if (mayHaveFamilies(stored, spec.ipFamilies ?? [])) delete spec.ipFamilies;
    shed('ipFamilyPolicy');
  }
  if (loses(hasNodePorts)) {
    const held = nodePortsOf(stored);
    if ([...nodePortsOf(spec)].every((nodePort) => held.has(nodePort)))
      for (const port of spec.ports ?? []) delete port.nodePort;
  }
  if (loses(hasHealthCheck)) shed('healthCheckNodePort');
  if (loses(isLoadBalancer)) shed('allocateLoadBalancerNodePorts', 'loadBalancerClass');
  if (loses(takesOutsideTraffic)) shed('externalTrafficPolicy');
}

/** Where the old version is a manifest that names none, the cluster chose them. */
function mayHaveFamilies(stored: Spec, families: string[]): boolean {
  if (stored.ipFamilies?.length) return isSameList(families, stored.ipFamilies);
  const named = IP_FAMILIES.filter((family) => families.includes(family)).length;
  return named === families.length && (named === 1 || stored.ipFamilyPolicy !== 'SingleStack');
}

function nodePortsOf({ ports = [] }: Spec): Set<number> {
  return new Set(ports.flatMap(({ nodePort }) => nodePort ?? []));
}

function isSameList(list: readonly string[] = [], other: readonly string[] = []): boolean {
  return list.length === other.length && list.every((item, index) => item === other[index]);
}
