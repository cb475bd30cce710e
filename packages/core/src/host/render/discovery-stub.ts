// What Helm takes for a cluster: it has a version and some APIs, and holds no object. With no cluster, Helm tells a chart
// of every API that its client library knows, removed ones included, and --api-versions can only add to those.
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { ServedApi } from '../../manifest/file.js';
import { groupOf, versionOf } from '../../object/identity.js';
import { groupBy } from '../../object/maps.js';
import { UserError } from '../../object/user-error.js';
import { describeSystemError } from '../system-error.js';
import { NoRenderer } from './failure.js';

/** These versions let the name of a chart lead out of --output-dir. Before 3.11, Helm did not tell its version. */
const OLD_HELM = /^Helm\/3\.(?:1[1-3]|14\.0)\b|\/v0\.0\.0 /;
const API_VERSION_PATH = /^\/(?:api\/(v1)|apis\/([^/]+\/[^/]+))$/;
const NOT_FOUND = { apiVersion: 'v1', kind: 'Status', status: 'Failure', reason: 'NotFound', code: 404 };

interface Capabilities {
  /** As `vMAJOR.MINOR.PATCH`. */
  gitVersion: string;
  apis: readonly ServedApi[];
}

/**
 * Lends `work` an address on loopback.
 * @throws UserError if it cannot listen, or Helm is too old
 */
export async function withDiscoveryStub<Result>(
  { gitVersion, apis }: Capabilities,
  work: (url: string) => Promise<Result>,
): Promise<Result> {
  const byVersion = groupBy(apis, ({ apiVersion }) => apiVersion);
  let isOldHelm = false;
  const server = createServer((request, response) => {
    isOldHelm ||= OLD_HELM.test(request.headers['user-agent'] ?? '');
    const body = isOldHelm ? undefined : answerTo(request, gitVersion, byVersion);
    response.writeHead(body ? 200 : 404, { 'content-type': 'application/json' }).end(JSON.stringify(body ?? NOT_FOUND));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw new UserError(`cannot listen on 127.0.0.1, to tell Helm of the APIs: ${describeSystemError(error)}`);
  });
  try {
    return await work(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  } catch (error) {
    throw isOldHelm ? new NoRenderer('the helm on PATH is too old; install 3.14.1 or later') : error;
  } finally {
    server.close().closeAllConnections();
  }
}

function answerTo(
  { url = '', headers }: IncomingMessage,
  gitVersion: string,
  byVersion: ReadonlyMap<string, ServedApi[]>,
): object | undefined {
  // Only a request for objects accepts nothing else. Its path does not tell: a `lookup` of an unknown kind asks for /api.
  if (headers.accept === 'application/json') return undefined;
  const [path = ''] = url.split('?');
  if (path === '/version') {
    const [major, minor] = gitVersion.match(/\d+/g) ?? [];
    return { major, minor, gitVersion };
  }
  if (path === '/api') return { kind: 'APIVersions', versions: ['v1'] };
  if (path === '/apis') return { apiVersion: 'v1', kind: 'APIGroupList', groups: groupsOf([...byVersion.keys()]) };

  // An API version that is not served gets an empty list, since a 404 would make `lookup` fail.
  const [, core, groupVersion = core] = API_VERSION_PATH.exec(path) ?? [];
  if (!groupVersion) return undefined;
  const resources = (byVersion.get(groupVersion) ?? []).flatMap(({ kind }) =>
    kind ? { name: kind.toLowerCase(), kind } : [],
  );
  return { apiVersion: 'v1', kind: 'APIResourceList', groupVersion, resources };
}

function groupsOf(apiVersions: readonly string[]): object[] {
  return [...groupBy(apiVersions.filter(groupOf), groupOf)].map(([name, versions]) => ({
    name,
    versions: versions.map((groupVersion) => ({ groupVersion, version: versionOf(groupVersion) })),
  }));
}
