// Argo CD's tracking id: `APP:GROUP/KIND:NAMESPACE/NAME`.
import { identityOf, type KubeObject } from '../../object/identity.js';
import { dnsLabelProblem } from '../../object/names.js';

// A name such as "system:reader" has colons of its own.
const TRACKING_ID = /^([^:]*):([^:/]*)\/([^:/]*):([^/]*)\/([^/]*)$/;

/** The destination stands in for a namespace that the object lacks, even if its kind has none. */
export function formatTrackingId(app: string, object: KubeObject, destination: string): string {
  const { group, kind, namespace, name } = identityOf(object);
  return `${app}:${group}/${kind}:${namespace || destination}/${name}`;
}

/** Undefined unless the id names a valid namespace. */
export function destinationOfTrackingId(trackingId: string): string | undefined {
  const [, , , , namespace = ''] = TRACKING_ID.exec(trackingId) ?? [];
  return dnsLabelProblem(namespace) ? undefined : namespace;
}

/** Undefined if the id is malformed, or was copied from another object. */
export function appOfTrackingId(trackingId: string, object: KubeObject): string | undefined {
  const [, app, group, kind, namespace, name] = TRACKING_ID.exec(trackingId) ?? [];
  const own = identityOf(object);
  const isOwn =
    group === own.group && kind === own.kind && name === own.name && namespace === (own.namespace || namespace);
  return (isOwn && app) || undefined;
}
