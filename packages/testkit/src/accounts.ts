import { setTimeout as sleep } from 'node:timers/promises';
import type { ControlPlane } from './control-plane.js';

/** Such as `{ verbs: ['get'], resources: ['secrets'] }`, in any API group. */
export interface Grant {
  verbs: string[];
  resources: string[];
  /** Default: the account's own. */
  namespace?: string;
}

const RBAC = '/apis/rbac.authorization.k8s.io/v1';
const POLL_MS = 20;

/** Creates a ServiceAccount with only these rights, and gives its name as a user and its token. */
export async function createAccount(
  { api }: ControlPlane,
  home: string,
  name: string,
  grants: Grant[],
): Promise<{ user: string; token: string }> {
  const user = `system:serviceaccount:${home}:${name}`;
  const accounts = `/api/v1/namespaces/${home}/serviceaccounts`;
  await api.create(accounts, { metadata: { name } });
  for (const [index, { verbs, resources, namespace = home }] of grants.entries()) {
    const metadata = { name: `${name}-${index}` };
    await api.create(`${RBAC}/namespaces/${namespace}/roles`, {
      metadata,
      rules: [{ apiGroups: ['*'], verbs, resources }],
    });
    await api.create(`${RBAC}/namespaces/${namespace}/rolebindings`, {
      metadata,
      roleRef: { kind: 'Role', ...metadata },
      subjects: [{ kind: 'User', name: user }],
    });
    // The authorizer learns of a binding a moment after it is stored.
    const spec = { user, resourceAttributes: { namespace, verb: verbs[0], resource: resources[0] } };
    const review = (): Promise<{ status: { allowed: boolean } }> =>
      api.create('/apis/authorization.k8s.io/v1/subjectaccessreviews', { spec });
    while (!(await review()).status.allowed) await sleep(POLL_MS);
  }
  const { status } = await api.create<{ status: { token: string } }>(`${accounts}/${name}/token`, {});
  return { user, token: status.token };
}
