import { objectAt } from '@keelguard/core/object/json';
import { UserError } from '@keelguard/core/object/user-error';
import { adapt, type Client } from './client.js';

/** These lead out of the API server, to where nothing knows of a dry run. */
const PASSES_THROUGH =
  /^\/api\/v1\/(?:namespaces\/[^/]+\/)?(?:pods|services|nodes)\/[^/]+\/(?:proxy|exec|attach|portforward)(?:\/|$)/;

export interface Account {
  /** Such as `system:serviceaccount:shop:deployer`. */
  user: string;
  groups?: readonly string[];
}

/** Makes every request as this account, with none of the client's own rights. */
export function impersonating(client: Client, { user, groups = [] }: Account): Client {
  // The server would take an empty name for no impersonation at all.
  if (!user?.trim()) throw new UserError('the user to impersonate has no name');
  return adapt(client, (request) => ({
    ...request,
    headers: { ...request.headers, 'impersonate-user': user, 'impersonate-group': [...groups] },
  }));
}

/** For lists that the user did not ask for: that one of their kinds is deprecated is no news. */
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
