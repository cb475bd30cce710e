// Starts a real API server of each supported version, and merges their schemas into core's kubernetes.json and types.ts.
import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { SchemaData, Versioned } from '../../packages/core/src/release/data-format.js';
import { findPrograms, RELEASES, startControlPlane } from '../../packages/testkit/src/index.js';
import { declareTypes } from './declare-types.js';
import { readServerSchema, type ServerSchema } from './server-schema.js';

const FOLDER = new URL('../../packages/core/src/release/', import.meta.url);

const servers: (ServerSchema & { minor: number; release: string })[] = [];
for (const version of Object.keys(RELEASES)) {
  const plane = await startControlPlane(await findPrograms({ version }));
  try {
    const { gitVersion } = await plane.api.get<{ gitVersion: string }>('/version');
    const release = /\d+\.\d+\.\d+/.exec(gitVersion)?.[0] ?? gitVersion;
    servers.push({ ...(await readServerSchema(plane.api)), minor: Number(version.split('.')[1]), release });
    console.error(`read Kubernetes ${release}`);
  } finally {
    await plane.stop();
  }
}

const data: SchemaData = {
  servers: servers.map(({ release }) => release),
  kinds: {},
  types: {},
  atomic: sortedUnion(servers.map(({ atomic }) => [...atomic])),
};
for (const key of sortedUnion(servers.map(({ kinds }) => [...kinds.keys()]))) {
  data.kinds[key] = acrossVersions(({ kinds }) => kinds.get(key));
}
for (const name of sortedUnion(servers.map(({ types }) => [...types.keys()]))) {
  const shapes = servers.map(({ types }) => types.get(name)).filter((shape) => shape !== undefined);
  const fields: SchemaData['types'][string] = {};
  for (const field of sortedUnion(shapes.map((shape) => Object.keys(shape)))) {
    const first = shapes[0]?.[field];
    const isConstant = first !== undefined && shapes.every((shape) => shape[field] === first);
    fields[field] = isConstant ? first : acrossVersions(({ types }) => types.get(name)?.[field]);
  }
  data.types[name] = fields;
}
writeFileSync(
  new URL('kubernetes.json', FOLDER),
  `{\n"servers": ${JSON.stringify(data.servers)},\n"kinds": ${entryPerLine(data.kinds)},\n"types": ${entryPerLine(data.types)},\n"atomic": ${JSON.stringify(data.atomic)}\n}\n`,
);
writeFileSync(new URL('types.ts', FOLDER), declareTypes(data));

function acrossVersions<Value>(read: (server: ServerSchema) => Value | undefined): Versioned<Value>[] {
  const spans: Versioned<Value>[] = [];
  for (const server of servers) {
    const value = read(server);
    if (value === undefined) continue;
    const previous = spans.at(-1);
    if (previous?.[1] === server.minor - 1 && isDeepStrictEqual(previous[2], value)) previous[1] = server.minor;
    else spans.push([server.minor, server.minor, value]);
  }
  return spans;
}

function sortedUnion(lists: string[][]): string[] {
  return [...new Set(lists.flat())].sort();
}

/** Compact, yet a new release shows as a readable diff. */
function entryPerLine(record: Record<string, unknown>): string {
  const lines = Object.entries(record).map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`);
  return `{\n${lines.join(',\n')}\n}`;
}
