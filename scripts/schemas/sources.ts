// Reads one release's discovery and OpenAPI documents, from a server or a folder.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { groupOf } from '../../packages/core/src/object/identity.js';
import type { JsonObject } from '../../packages/core/src/object/json.js';
import { isReservedGroup, mayBeBuiltIn } from '../../packages/core/src/release/kinds.js';
import { ServerSchema } from '../../packages/core/src/release/open-api.js';
import { minorOf } from '../../packages/core/src/release/version.js';
import { findPrograms, startControlPlane } from '../../packages/testkit/src/index.js';

/** Answers a path of the API server. */
type Get = <Document>(path: string) => Promise<Document>;

interface Resource {
  name: string;
  kind: string;
  namespaced: boolean;
  verbs: string[];
}

/** `source` is a folder or a URL. Without it, a server of that minor version is started. */
export async function readRelease(version: string, source: string | undefined): Promise<ServerSchema> {
  if (source !== undefined && !URL.canParse(source)) return readSchema(fromFolder(source));
  if (source !== undefined) {
    const get = fromUrl(source);
    const { gitVersion } = await get<{ gitVersion: string }>('/version');
    if (minorOf(gitVersion) !== minorOf(version)) throw new Error(`${source} runs ${gitVersion}, and not ${version}`);
    return readSchema(get);
  }
  const plane = await startControlPlane(await findPrograms({ version }));
  try {
    return await readSchema((path) => plane.api.get(path));
  } finally {
    await plane.stop();
  }
}

function fromUrl(url: string): Get {
  return async <Document>(path: string) => {
    const response = await fetch(url.replace(/\/$/, '') + path);
    if (!response.ok) throw new Error(`${response.url} gave ${response.status}`);
    return (await response.json()) as Document;
  };
}

/** `discovery/apis__apps__v1.json` answers `/apis/apps/v1`, and `v3/apis__apps__v1.json` answers `/openapi/v3/apis/apps/v1`. */
function fromFolder(folder: string): Get {
  return async (path) => {
    const [, isOpenApi, rest = ''] = /^(\/openapi\/v3)?\/(.*)$/.exec(path) ?? [];
    const file = join(folder, isOpenApi ? 'v3' : 'discovery', `${rest.replaceAll('/', '__')}.json`);
    return JSON.parse(await readFile(file, 'utf8'));
  };
}

async function readSchema(get: Get): Promise<ServerSchema> {
  const schema = new ServerSchema();
  const { groups } = await get<{ groups: { versions: { groupVersion: string }[] }[] }>('/apis');
  const apiVersions = ['v1', ...groups.flatMap(({ versions }) => versions.map(({ groupVersion }) => groupVersion))];
  for (const apiVersion of apiVersions.filter((one) => mayBeBuiltIn(groupOf(one)))) {
    const path = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
    const { resources } = await get<{ resources: Resource[] }>(path);
    const document = await get<JsonObject>(`/openapi/v3${path}`);
    for (const { name, kind, namespaced, verbs } of resources) {
      if (name.includes('/') || !verbs.includes('create')) continue;
      const isBuiltIn = schema.add({ apiVersion, kind, plural: name, namespaced }, document);
      if (!isBuiltIn && isReservedGroup(groupOf(apiVersion)))
        throw new Error(`${apiVersion} ${kind} has no OpenAPI schema`);
    }
  }
  if (schema.undescribed.length > 0)
    throw new Error(`release/open-api.ts has no type expression for ${schema.undescribed.join(', ')}`);
  return schema;
}
