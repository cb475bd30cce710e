import { setTimeout as sleep } from 'node:timers/promises';
import type { ControlPlane } from './control-plane.js';

/** Such as `{ verbs: ['get'], resources: ['secrets'] }`, in any API group. */
export interface Grant {
  verbs: string[];
  resources: string[];
  /** Default: any. */
  names?: string[];
  /** Default: the account's own. */
  namespace?: string;
}

const RBAC = '/apis/rbac.authorization.k8s.io/v1';
const POLL_MS = 20;

/** Creates a ServiceAccount with only these rights, and gives its name as a user and its token. */
export async function createAccount(
  plane: ControlPlane,
  home: string,
  name: string,
  grants: Grant[],
): Promise<{ user: string; token: string }> {
  const user = `system:serviceaccount:${home}:${name}`;
  const accounts = `/api/v1/namespaces/${home}/serviceaccounts`;
  await plane.api.create(accounts, { metadata: { name } });
  for (const [index, { namespace = home, ...rest }] of grants.entries())
    await grant(plane, user, `${name}-${index}`, { ...rest, namespace });
  const { status } = await plane.api.create<{ status: { token: string } }>(`${accounts}/${name}/token`, {});
  return { user, token: status.token };
}

/** Through a Role of this name. It is in force when this ends. */
export async function grant(
  { api }: ControlPlane,
  user: string,
  role: string,
  { verbs, resources, names, namespace }: Grant & { namespace: string },
): Promise<void> {
  const metadata = { name: role };
  await api.create(`${RBAC}/namespaces/${namespace}/roles`, {
    metadata,
    rules: [{ apiGroups: ['*'], verbs, resources, resourceNames: names }],
  });
  await api.create(`${RBAC}/namespaces/${namespace}/rolebindings`, {
    metadata,
    roleRef: { kind: 'Role', ...metadata },
    subjects: [{ kind: 'User', name: user }],
  });
  // The authorizer learns of a binding a moment after it is stored.
  const spec = { user, resourceAttributes: { namespace, verb: verbs[0], resource: resources[0], name: names?.[0] } };
  const review = (): Promise<{ status: { allowed: boolean } }> =>
    api.create('/apis/authorization.k8s.io/v1/subjectaccessreviews', { spec });
  while (!(await review()).status.allowed) await sleep(POLL_MS);
}
