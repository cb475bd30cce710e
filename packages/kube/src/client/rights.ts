import { groupOf } from '@keelguard/core/object/identity';
import { canonicalJson } from '@keelguard/core/object/json';
import type { Client } from './client.js';
import type { Resource } from './resource.js';

type AccessReview = { status?: { allowed: boolean } };
type SelfSubjectReview = { status?: { userInfo?: { username?: string } } };

/** One rule of a Role, or with no namespace of a ClusterRole. */
export interface Right {
  group: string;
  plural: string;
  verbs: readonly string[];
  /** Default: every object. */
  name?: string;
  namespace?: string;
}

export function rightOn({ apiVersion, plural }: Resource, verbs: readonly string[], subresource?: string): Right {
  return { group: groupOf(apiVersion), plural: subresource ? `${plural}/${subresource}` : plural, verbs };
}

export function keyOfRight(right: Right): string {
  return canonicalJson({ ...right, verbs: [...right.verbs] });
}

/**
 * Each right that the client's account lacks, such as `list secrets`.
 * @throws ClusterError
 */
export async function findMissingRights(client: Client, rights: readonly Right[]): Promise<string[]> {
  const questions = rights.flatMap(({ group, plural, verbs, name, namespace }) =>
    verbs.map(async (verb) => {
      const { body } = await client.send<AccessReview>({
        method: 'POST',
        path: '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
        body: { spec: { resourceAttributes: { group, resource: plural, verb, name, namespace } } },
      });
      const what = `${verb} ${plural}${group && `.${group}`}${namespace ? ` in ${namespace}` : ''}`;
      return body.status?.allowed ? [] : [what];
    }),
  );
  return (await Promise.all(questions)).flat();
}

/** The name by which the API server knows the client. */
export async function whoAmI(client: Client): Promise<string> {
  const { body } = await client.send<SelfSubjectReview>({
    method: 'POST',
    path: '/apis/authentication.k8s.io/v1/selfsubjectreviews',
    body: {},
  });
  return body.status?.userInfo?.username ?? '';
}
