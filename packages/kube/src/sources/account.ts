// Whether the controller may act as the ServiceAccount of a SyncSource.
import { isTerminating } from '@keelguard/core/object/metadata';
import type { Client } from '../client/client.js';
import { getObject } from '../client/objects.js';
import type { Resource } from '../client/resource.js';
import { rightOn } from '../client/rights.js';
import { commandsForMissing } from '../reconcile/opt-in.js';
import type { Outcome } from './outcome.js';
import type { SourceSpec } from './spec.js';

const SERVICE_ACCOUNTS: Resource = {
  apiVersion: 'v1',
  kind: 'ServiceAccount',
  plural: 'serviceaccounts',
  namespaced: true,
};

/**
 * Why it may not, if so.
 * @throws ClusterError
 */
export async function objectionToAccount(client: Client, spec: SourceSpec): Promise<Outcome | undefined> {
  const account = { name: spec.account, namespace: spec.options.namespace };
  const commands = await commandsForMissing(client, [
    { ...rightOn(SERVICE_ACCOUNTS, ['impersonate', 'get']), ...account },
  ]);
  if (commands)
    return {
      reason: 'NotPermitted',
      message: `the controller may not act as the ServiceAccount ${account.name}; to let it, run: ${commands}`,
    };
  // The API server lets a client impersonate an account that is gone, with all the bindings that outlived it.
  const stored = await getObject(client, { resource: SERVICE_ACCOUNTS, ...account });
  if (stored && !isTerminating(stored)) return undefined;
  return { reason: 'AccountNotFound', message: `there is no ServiceAccount named ${account.name}` };
}
