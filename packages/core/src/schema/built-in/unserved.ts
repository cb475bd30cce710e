// Says why a kind is not served, and what to write instead.

import { type Finding, notSupported } from '../../object/finding.js';
import { groupOf, type KubeObject } from '../../object/identity.js';
import { listed, show } from '../../object/show.js';
import { closest } from '../../object/suggest.js';
import { BUILT_IN_GROUPS, BUILT_IN_KINDS, isPrerelease, REMOVED_KINDS } from '../../release/kinds.js';
import type { Release } from '../../release/release.js';

export function describeUnserved(object: KubeObject, release: Release): Finding {
  const { apiVersion, kind } = object;
  const replacements = apiVersionsOf(kind, release);
  const history = describeHistory(object, release, replacements.length === 0);
  if (history || replacements.length > 0 || BUILT_IN_KINDS.some((known) => known.kind === kind)) {
    const advice = replacements.length > 0 ? `; use ${listed(replacements.map(show), 'or')}` : '';
    const notHere = `${release.serverName} does not serve ${kind} at ${show(apiVersion)}`;
    const gate = release.gateServing(object);
    const byGate = gate ? `; if your cluster has it turned on, set "${gate}: true" under featureGates` : '';
    return notSupported(['apiVersion'], notHere + history + advice + byGate);
  }
  const successor = REMOVED_KINDS.get(kind);
  if (successor) return notSupported(['kind'], `${kind} was removed from Kubernetes; ${successor}`);

  const missing = `${release.serverName} has no kind ${show(kind)} to create at ${show(apiVersion)}`;
  const kinds = release.kinds.map((known) => known.kind);
  const meant = closest(kind, kinds);
  if (meant) {
    const homes = apiVersionsOf(meant, release);
    const elsewhere = homes.includes(apiVersion) ? '' : ` at ${show(homes[0])}`;
    return notSupported(['kind'], `${missing}; did you mean ${show(meant)}${elsewhere}?`);
  }
  if (BUILT_IN_GROUPS.has(groupOf(apiVersion)) && !release.knowsAllKinds)
    return { ...notSupported(['kind'], `${missing}; ${release.targetVersion} may have it`), severity: 'warning' };
  const advice = isPrerelease(apiVersion) ? '; alpha and beta APIs are off unless a cluster turns them on' : '';
  return notSupported(['kind'], missing + advice);
}

/**
 * Names another release that serves it. Empty if none does.
 * @param atAnyVersion also counts the kind under another apiVersion
 */
function describeHistory(object: KubeObject, release: Release, atAnyVersion: boolean): string {
  const other = release.versionServing(object, atAnyVersion);
  if (!other) return '';
  if (!other.isLater) return `; it was last in ${other.version}`;
  return `; it is ${other.apiVersion === object.apiVersion ? 'served' : `at ${show(other.apiVersion)}`} from ${other.version} on`;
}

/** Newest first, and only the stable ones if there are any. */
export function apiVersionsOf(kind: string, release: Release): string[] {
  const all = release.kinds.filter((known) => known.kind === kind).map((known) => known.apiVersion);
  const stable = all.filter((apiVersion) => !/alpha|beta/.test(apiVersion));
  return (stable.length > 0 ? stable : all).reverse();
}
