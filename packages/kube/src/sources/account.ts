// Whether the controller may act as the ServiceAccount of a SyncSource.
import { isTerminating } from '@keelguard/core/object/metadata';
import type { Client } from '../client/client.js';
import { getObject } from '../client/objects.js';
import { namespacedResource } from '../client/resource.js';
import { rightOn } from '../client/rights.js';
import { commandsForMissing } from '../reconcile/opt-in.js';
import type { AttemptResult } from './attempt-result.js';
import type { SourceSpec } from './spec.js';

const SERVICE_ACCOUNTS = namespacedResource('v1', 'ServiceAccount', 'serviceaccounts');

/**
 * The result to report if the controller may not act as the account, or it does not exist.
 * @throws ClusterError
 */
export async function checkAccount(client: Client, spec: SourceSpec): Promise<AttemptResult | undefined> {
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
