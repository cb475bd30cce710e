// Says why a kind is not served, and what to write instead.

import { type Finding, notSupported } from '../../object/finding.js';
import { groupOf, type KubeObject, versionOf } from '../../object/identity.js';
import { listed, show } from '../../object/show.js';
import { closest } from '../../object/suggest.js';
import { BUILT_IN_GROUPS, firstServed, REMOVED_KINDS } from '../../release/kinds.js';
import type { Release } from '../../release/release.js';

export function describeUnserved({ apiVersion, kind }: KubeObject, release: Release): Finding {
  const kubernetes = `Kubernetes ${release.version}`;
  const notHere = `${kubernetes} does not serve ${kind} at ${show(apiVersion)}`;
  const replacements = apiVersionsOf(kind, release);
  if (replacements.length > 0)
    return notSupported(['apiVersion'], `${notHere}; use ${listed(replacements.map(show), 'or')}`);

  const later = firstServed(kind);
  if (later)
    return notSupported(['apiVersion'], `${notHere}; it is at ${show(later.apiVersion)} from ${later.version} on`);
  const successor = REMOVED_KINDS.get(kind);
  if (successor) return notSupported(['kind'], `${kind} was removed from Kubernetes; ${successor}`);

  const missing = `${kubernetes} has no kind ${show(kind)} to create at ${show(apiVersion)}`;
  const kinds = release.kinds.map((known) => known.kind);
  const meant = closest(kind, kinds);
  if (meant) {
    const homes = apiVersionsOf(meant, release);
    const elsewhere = homes.includes(apiVersion) ? '' : ` at ${show(homes[0])}`;
    return notSupported(['kind'], `${missing}; did you mean ${show(meant)}${elsewhere}?`);
  }
  const isPrerelease = BUILT_IN_GROUPS.has(groupOf(apiVersion)) && /alpha|beta/.test(versionOf(apiVersion));
  const advice = isPrerelease ? '; alpha and beta APIs are off unless a cluster turns them on' : '';
  return notSupported(['kind'], missing + advice);
}

/** Newest first, and only the stable ones if there are any. */
export function apiVersionsOf(kind: string, release: Release): string[] {
  const all = release.kinds.filter((known) => known.kind === kind).map((known) => known.apiVersion);
  const stable = all.filter((apiVersion) => !/alpha|beta/.test(apiVersion));
  return (stable.length > 0 ? stable : all).reverse();
}
