import type { InputFinding } from '../../../manifest/read.js';
import { missingSource } from '../../../rules/gitops.js';
import { withoutCredentials } from '../../addresses.js';
import type { Lookups } from '../../tool.js';
import { isLocal, LOCAL_CLUSTER, registeredClusters } from '../spec/cluster-secrets.js';
import type { Field } from '../spec/field.js';

/** The cluster's name if that is known, else its address. Undefined for the one that Argo CD runs in. */
export function destinationOf(destination: Field, lookups: Lookups): string | undefined {
  const name = destination.at('name').text;
  const server = plain(destination.at('server').text);
  if (server ? isLocal(server) : !name || name === LOCAL_CLUSTER.name) return undefined;
  const cluster = registeredClusters(lookups).find((one) =>
    server ? plain(one.server) === server : one.name === name,
  );
  if (cluster && isLocal(cluster.server)) return undefined;
  return cluster?.name || server || name;
}

export function findDestinationFaults(destination: Field): InputFinding[] {
  const [name, server] = [destination.at('name'), destination.at('server')];
  if (name.text && server.text)
    return [name.fault(missingSource, 'Argo CD refuses a destination that has both a name and a server; remove one')];
  if (name.text || server.text) return [];
  return [destination.fault(missingSource, 'the destination needs the server or the name of a cluster')];
}

function plain(server: string): string {
  return withoutCredentials(server).replace(/\/+$/, '');
}
