// A namespace opts in to the controller's writes with a Role on one of its objects. Until then, nothing is lent.
import type { Client } from '../client/client.js';
import { findMissingRights, type Right, whoAmI } from '../client/rights.js';

/** RBAC announces no change to those who may not read it, so a missing grant is asked for again. */
export const OPT_IN_POLL_MS = 5000;

/** A right on one object. Its name and namespace must be valid ones, since they go into a command line. */
export type Grant = Required<Right>;

/**
 * The commands with which the namespace's admin gives those grants that the client lacks, or undefined if it has all.
 * @throws ClusterError
 */
export async function commandsForMissing(client: Client, grants: readonly Grant[]): Promise<string | undefined> {
  const lacks = await Promise.all(grants.map((grant) => findMissingRights(client, [grant])));
  const missing = grants.filter((_grant, index) => lacks[index]?.length);
  if (missing.length === 0) return undefined;
  const user = await whoAmI(client);
  return missing.flatMap((grant) => commandsFor(grant, user)).join('; ');
}

/** One Role for each object, so that no grant replaces another, and each can be taken back alone. */
function commandsFor({ group, plural, verbs, name, namespace }: Grant, user: string): string[] {
  const role = `keelguard-${verbs[0]}-${name}`;
  const resource = group ? `${plural}.${group}` : plural;
  // A binding from an installation in another namespace may still be there.
  const home = /^system:serviceaccount:(?!keelguard-system:)([\w-]+):/.exec(user)?.[1];
  const binding = home ? `${role}-${home}` : role;
  return [
    `kubectl create role ${role} -n ${namespace} --verb=${verbs.join(',')} --resource=${resource} --resource-name=${name}`,
    `kubectl create rolebinding ${binding} -n ${namespace} --role=${role} ${subjectFlag(user)}`,
  ];
}

function subjectFlag(user: string): string {
  const account = /^system:serviceaccount:([\w.:-]+)$/.exec(user)?.[1];
  return account ? `--serviceaccount=${account}` : `--user='${user.replaceAll("'", `'\\''`)}'`;
}
