import { objectAt } from '@keelguard/core/object/json';
import { UserError } from '@keelguard/core/object/user-error';
import { adapt, type Client } from './client.js';

/** The API server passes these on to a pod or a node, which knows nothing of a dry run. */
const PASSES_THROUGH =
  /^\/api\/v1\/(?:namespaces\/[^/]+\/)?(?:pods|services|nodes)\/[^/]+\/(?:proxy|exec|attach|portforward)(?:\/|$)/;

export interface Impersonation {
  /** Such as `system:serviceaccount:shop:deployer`. */
  user: string;
  groups?: readonly string[];
}

/** Makes every request as this account, with none of the client's own rights. */
export function impersonating(client: Client, { user, groups = [] }: Impersonation): Client {
  // The server would take an empty name for no impersonation at all.
  if (!user?.trim()) throw new UserError('the user to impersonate has no name');
  return adapt(client, (request) => ({
    ...request,
    headers: { ...request.headers, 'impersonate-user': user, 'impersonate-group': [...groups] },
  }));
}

/** Drops the server's warnings, for requests that the user did not ask for, such as a list of a deprecated kind. */
export function quiet(client: Client): Client {
  return adapt(client, (request) => ({ ...request, onWarning: () => {} }));
}

/** Turns every write into a dry run, so the server judges it and stores nothing. */
export function readOnly(client: Client): Client {
  return adapt(client, (request) => {
    const { method, path, query, body } = request;
    if (PASSES_THROUGH.test(path)) throw new UserError(`a read-only client does not send ${method} ${path}`);
    if (method === 'GET') return request;
    return {
      ...request,
      query: { ...query, dryRun: 'All' },
      // The server ignores the query of a DELETE that has a body.
      body: method === 'DELETE' ? { ...objectAt(body), dryRun: ['All'] } : body,
    };
  });
}
